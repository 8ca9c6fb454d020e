"""Arcana Beast as a `Game`."""

from beastmind.rules.game import Game, lazy
from beastmind.rules.layout import Layout
from . import generate
from .actions import Aimed, Plain
from .combat import scenario, turns
from .features import observe, observe_home_made
from .sheets.build import ArcanaBuilder

# Importing these supplies the stubs.
SUPPLIERS = (generate, observe, observe_home_made, scenario, turns)


class ArcanaBeast(Game):
    name = "arcana-beast"
    layout = Layout(observe.General, observe.Row, Plain, Aimed, version=2)
    builder = ArcanaBuilder
    partners = lazy(".sheets.bestiary:partners")
    narrator = lazy(".text.narrator:ArcanaNarrator")
    feature_groups = lazy(".features.groups:GROUPS")
    scripts = lazy(".policy")
    network_inputs = lazy(".opponent.inputs:Inputs")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    preparing = lazy(".rulings.preparing:PREPARING")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")


GAME = ArcanaBeast()
