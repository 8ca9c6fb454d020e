"""Arcana Beast as a `Game`."""

from beastmind.games.arcana_beast import generate
from beastmind.games.arcana_beast.actions import Aimed, Plain
from beastmind.games.arcana_beast.combat import turns
from beastmind.games.arcana_beast.features import observe
from beastmind.games.arcana_beast.sheets.build import ArcanaBuilder
from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout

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
