"""Arkanthia as a `Game`."""

from beastmind.games.arkanthia import generate
from beastmind.games.arkanthia.actions import Aimed, Plain
from beastmind.games.arkanthia.combat import turns
from beastmind.games.arkanthia.features import observe
from beastmind.games.arkanthia.sheets.build import ArkanthiaBuilder
from beastmind.games.arkanthia.sheets.schema import CAST
from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from beastmind.rules.sheets.based_on import read_bestiary

SUPPLIERS = (generate, observe, turns)  # importing them supplies the stubs


class Arkanthia(Game):
    name = "arkanthia"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=1)
    builder = ArkanthiaBuilder
    quick_encounter = lazy(".rulings.drafting:quick_encounter")
    narrator = lazy(".text.narrator:ArkanthiaNarrator")
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")

    def partners(self) -> dict[str, str]:
        return {name: sheet["notes"] for name, sheet in read_bestiary(CAST, "heroes").items()}


GAME = Arkanthia()
