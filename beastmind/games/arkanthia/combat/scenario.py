"""Arkanthia's part in an encounter's objective and events."""

from beastmind.jit.decorators import implements
from beastmind.rules import encounter_events, objectives
from beastmind.rules.dice import Tray
from ..state import FIGHT, Fight, Fighter
from .count import bring_in
from .ground import around, centre_of, has_place
from .wounds import take_hit


@implements(objectives.at_place, FIGHT)
def at_place(fight: Fight) -> int:
    everyone = fight.teams[0].active | fight.teams[1].active
    return around(fight, centre_of(fight), fight.place.radius, everyone * has_place(fight))


@implements(encounter_events.bring_in, FIGHT)
def reinforce(fight: Fight, tray: Tray, fighter: Fighter) -> None:
    bring_in(fight, fighter)


@implements(encounter_events.deal_damage, FIGHT)
def deal_damage(fight: Fight, tray: Tray, fighter: Fighter, amount: int) -> None:
    """It counts as one hit, so it can knock down."""
    take_hit(fight, tray, fighter, amount)
