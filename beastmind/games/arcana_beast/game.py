"""Arcana Beast as a `Game`."""

from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from . import generate
from .actions import Aimed, Plain
from .combat import turns
from .features import observe
from .sheets.build import ArcanaBuilder

SUPPLIERS = (generate, observe, turns)  # importing them supplies the stubs


class ArcanaBeast(Game):
    name = "arcana-beast"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=1)
    builder = ArcanaBuilder
    partners = lazy(".sheets.bestiary:partners")
    quick_encounter = lazy(".sheets.bestiary:quick_encounter")
    narrator = lazy(".text.narrator:ArcanaNarrator")
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")


GAME = ArcanaBeast()
