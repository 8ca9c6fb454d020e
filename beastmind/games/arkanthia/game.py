"""Arkanthia as a `Game`."""

from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from beastmind.rules.sheets.based_on import read_bestiary
from . import generate
from .actions import Aimed, Plain
from .combat import scenario, turns
from .features import observe, observe_home_made
from .sheets.build import ArkanthiaBuilder
from .sheets.schema import CAST

SUPPLIERS = (generate, observe, observe_home_made, scenario, turns)  # of the stubs, on import


class Arkanthia(Game):
    name = "arkanthia"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=2)
    builder = ArkanthiaBuilder
    narrator = lazy(".text.narrator:ArkanthiaNarrator")
    feature_groups = lazy(".features.groups:GROUPS")
    scripts = lazy(".policy")
    network_inputs = lazy(".opponent.inputs:Inputs")
    referee = lazy(".rulings.referee:REFEREE")
    preparing = lazy(".rulings.preparing:PREPARING")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")

    def partners(self) -> dict[str, str]:
        return {name: sheet["notes"] for name, sheet in read_bestiary(CAST, "heroes").items()}


GAME = Arkanthia()
