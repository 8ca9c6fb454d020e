"""Which features the `raw` and `players` observations leave out."""

from beastmind.rules.observations import FeatureGroups

GROUPS = FeatureGroups(
    computed="progress_a_turn reroll_odds reroll_gain incoming lunge progress finish clean_hit",
    secret="""
        progress_to_win events_to_come beats_to_an_event progress_to_come edge_room hit_empties
    """,
    public="""
        to_move tied_to_mover held_target reeling aided guarded braced pressed_once outnumbered boss
        is_read off_balance off_balance_next presses_outnumbered guest ward prize no_action no_move
    """,
    health="composure needed",
)
