"""Arkanthia as a `Game`."""

from pydantic import JsonValue

from beastmind.formats.documents import Document
from beastmind.games.arkanthia import generate
from beastmind.games.arkanthia.actions import Aimed, Plain
from beastmind.games.arkanthia.combat import turns
from beastmind.games.arkanthia.features import observe
from beastmind.games.arkanthia.sheets.build import ArkanthiaBuilder
from beastmind.games.arkanthia.sheets.cast import chance_meeting, partners
from beastmind.games.arkanthia.sheets.schema import FighterSheet
from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout

SUPPLIERS = (generate, observe, turns)  # importing them supplies the stubs


class Arkanthia(Game):
    name = "arkanthia"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=1)
    builder = ArkanthiaBuilder
    narrator = lazy(".text.narrator:ArkanthiaNarrator")
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    partners = staticmethod(partners)

    def quick_encounter(self, party: JsonValue, members: list[FighterSheet], seed: int) -> Document:
        return chance_meeting(party, [fighter.level for fighter in members], seed)


GAME = Arkanthia()
