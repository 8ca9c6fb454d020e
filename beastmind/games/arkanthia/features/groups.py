"""Which features the `raw` and `players` observations leave out."""

from beastmind.rules.observations import FeatureGroups

GROUPS = FeatureGroups(
    computed="""
        exposure saved_a_step_back saved_to_place reinforcements danger_per_hp menace saved odds
        standing.output standing.melee_output standing.lasts standing.first_strike standing.prey
        standing.beset standing.beset_first standing.under_fire standing.rescue effect harm
    """,
    secret="""
        events event_soon sets_off_event event_damage turns_left_in_round standing.margin
        standing.outreaches standing.outruns standing.run_and_strike
    """,
    public="""
        unconscious down steady woken distance a_run_away standing.to_edge standing.nearest
        standing.engaged guest ward target at_place no_move no_action
    """,
    health="hp",
)
