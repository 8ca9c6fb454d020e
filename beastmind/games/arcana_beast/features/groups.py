"""Which features the `raw` and `players` observations leave out."""

from beastmind.rules.observations import FeatureGroups

GROUPS = FeatureGroups(
    computed="odds strength",
    secret="events_pending",
    public="""
        stage lone_binder has_binder turns_away yet_to_act close same_zone enemies_close high_ground
        cover obscured cornered flanked flanked_by_mover left_an_enemy defending encouraged guarded
        assists owes_action chain_links combo_damage is_target conditions_held held_by guest
        key_member at_place
    """,
    health="hp_share",
)
