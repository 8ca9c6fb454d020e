"""Blood Aria as a `Game`."""

from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from . import generate
from .combat import aftermath, beats, legal
from .features import observe
from .sheets.build import BloodAriaBuilder
from .state import Aimed, Plain

SUPPLIERS = (aftermath, beats, generate, legal, observe)  # importing them supplies the stubs


class BloodAria(Game):
    name = "blood-aria"
    title = "Blood Aria: Japan"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=1)
    team_sizes = (2, 4)  # against one wanderer, the Narrator has no choice of whom to press
    builder = BloodAriaBuilder
    quick_encounter = lazy(".rulings.drafting:quick_encounter")
    narrator = lazy(".text.narrator:BloodAriaNarrator")
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")


GAME = BloodAria()
