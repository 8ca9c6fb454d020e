"""Blood Aria as a `Game`."""

from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from . import generate
from .combat import aftermath, beats, legal, scene_events
from .features import home_made, observe
from .sheets.build import BloodAriaBuilder
from .state import Aimed, Plain

# Importing them supplies the stubs.
SUPPLIERS = (aftermath, beats, generate, home_made, legal, observe, scene_events)


class BloodAria(Game):
    name = "blood-aria"
    title = "Blood Aria: Japan"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=2)
    team_sizes = (2, 4)  # against one wanderer, the Narrator has no choice of whom to press
    builder = BloodAriaBuilder
    narrator = lazy(".text.narrator:BloodAriaNarrator")
    feature_groups = lazy(".features.groups:GROUPS")
    scripts = lazy(".policy")
    network_inputs = lazy(".opponent.inputs:Inputs")
    referee = lazy(".rulings.referee:REFEREE")
    preparing = lazy(".rulings.preparing:PREPARING")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")


GAME = BloodAria()
