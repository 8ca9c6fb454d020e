"""`Narrator` puts a fight into words. Its defaults need only the shared records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NotRequired

import numpy as np
from pydantic import JsonValue
from typing_extensions import TypedDict

from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Behavior, Side, Status, Winner
from beastmind.rules.dice import DIE, Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.objectives import rounds_left
from beastmind.rules.teams import leader_of, pack_of
from beastmind.rules.text.field import Field, Place, Token, Turn
from beastmind.rules.text.menus import Choice, CombatantView, Menu, entry_for
from beastmind.rules.text.names import Names
from beastmind.rules.text.refusals import Cause, Refusal, absence
from beastmind.rules.text.story import RollResult, roll_result
from beastmind.rules.text.transcript import Transcript


class PendingRoll(TypedDict):
    """A roll that a step waits for."""

    who: str
    purpose: str
    dice: int
    sides: int
    target: int | None
    bonus: NotRequired[int]
    text: str  # such as "5d6 4+"
    side: str


def legal_actions(fights: Fights, everything: bool = True) -> list[int]:
    actions: list[int] = np.flatnonzero(fights.legal(everything=everything)[0]).tolist()
    return actions


def leads_a_pack(fight: Any, slot: int) -> bool:
    """Whether others with the Pack behaviour will flee if this combatant falls."""
    who = fight.combatants[slot]
    if who.status != Status.ACTIVE or not (who.leader or who.behavior == Behavior.PACK):
        return False
    pack = pack_of(fight, who, False)
    followers = (fight.combatants[other] for other in set_bits(pack) if other != slot)
    return leader_of(fight, pack) == slot and any(
        one.behavior == Behavior.PACK for one in followers
    )


class Narrator:
    """Describes one encounter's fights. Where a method takes `fights`, that holds one fight."""

    transcript: type[Transcript] = Transcript
    die_sides: int | None = None  # if all the game's dice are alike, so that luck can be measured
    moves_after_acting = False  # whether a turn may end with a move, after its roll

    def __init__(self, names: Names) -> None:
        self.names = names

    def name(self, who: int) -> str:
        return self.names.of(who)

    def events(self, events: Sequence[Event]) -> list[str]:
        return self.transcript(self.names, events).lines

    def events_for_players(self, fight: Any, events: Sequence[Event]) -> list[str]:
        """As `events`, but without the foes' numbers."""
        party = [slot for slot in range(fight.count) if fight.combatants[slot].side == Side.PARTY]
        return self.transcript(self.names, events, party).lines

    def story(self, fight: Any, events: Sequence[Event]) -> list[str]:
        """The events as sentences for the journal."""
        return [line.strip() for line in self.transcript(self.names, events, ()).lines]

    def rolls(self, fight: Any, events: Sequence[Event]) -> list[RollResult]:
        """The rolls among the events, each beside its average."""
        if self.die_sides is None:
            return []
        average = (self.die_sides + 1) / 2
        dice = (event for event in events if event.kind == DIE)
        return [roll_result(fight, die.who, "pips", die.value, average) for die in dice]

    def roll(self, request: Request, events: Sequence[Event]) -> PendingRoll:
        """The roll that is waited for. The events are those of the step so far."""
        return PendingRoll(
            who=self.names.of(request.who),
            purpose="roll",
            dice=int(request.dice),
            sides=int(request.sides),
            target=int(request.target),
            text=f"{request.dice}d{request.sides}",
            side=word(Side(request.side)),
        )

    def choices(self, fights: Fights, actions: Sequence[int]) -> list[Choice]:
        return [self.describe(fights, int(action)) for action in actions]

    def describe(self, fights: Fights, action: int) -> Choice:
        """By default from the action's name: `strike@3` becomes "Strike Bandit"."""
        kind, _, slot = fights.rules.layout.saved_name(action).partition("@")
        target = self.names.of(int(slot)) if slot else None
        text = f"{kind.replace('_', ' ').capitalize()} {target or ''}".strip()
        return Choice(action, kind, text, target)

    def reason(self, fights: Fights, choice: Choice) -> str:
        """What the actor has to gain from this choice, as a clause in its own words, or ""."""
        return ""

    def openings(self, fights: Fights, choice: Choice) -> list[str]:
        """What favours this attack on its target, as predicates, such as "is Flanked"."""
        return []

    def refusals(self, fights: Fights) -> list[Refusal]:
        """The actions that are not legal, each with the reason."""
        illegal = np.flatnonzero(fights.legal(everything=True)[0] == 0).tolist()
        return list(filter(None, (self.refusal(fights, action) for action in illegal)))

    def refusal(self, fights: Fights, action: int) -> Refusal | None:
        """None for an action number that stands for nothing in this fight."""
        kind, _, slot = fights.rules.layout.saved_name(action).partition("@")
        target = self.names.of(int(slot)) if slot else None
        causes: Iterator[Cause] = iter(())
        if target:
            causes = absence(target, fights.first.combatants[int(slot)].status, "is down")
        return Refusal.of(action, kind, target, {}, causes)

    def menu(self, fights: Fights) -> Menu:
        """A turn as one choice. By default, 1 is the first action that has a target."""
        choices = self.choices(fights, legal_actions(fights))
        first = next((choice for choice in choices if choice.target), choices[0])
        entries = [entry_for(str(one.id + 2), one, shown=one is not first) for one in choices]
        return Menu("", [entry_for("1", first), *entries])

    def combatants(self, fight: Any) -> list[CombatantView]:
        """Everyone who has been in the fight. Distances are from the actor."""
        everyone = fight.combatants[: fight.count]
        return [self.view(fight, who) for who in everyone if who.status != Status.WAITING]

    def with_rulings(self, fight: Any, view: CombatantView) -> CombatantView:
        """The view, with what any game's sheet or GM can add to it."""
        slot, own = next(
            one for one in enumerate(self.names.combatants) if one[1].label == view.name
        )
        guest = bool(fight.combatants[slot].guest and view.side == "party")
        leads = ["leader"] * leads_a_pack(fight, slot)
        return replace(
            view,
            status="surrendered" if own.surrendered else view.status,
            conditions=[*view.conditions, *map(str, own.conditions)],
            tags=[*["hidden"] * own.hidden, *["guest"] * guest, *view.tags, *leads],
            open_tags=(*view.open_tags, *leads),
            guest=guest,
            hidden=own.hidden,
            prose=own.prose,
        )

    def view(self, fight: Any, who: Any) -> CombatantView:
        names = self.names.combatants[who.slot]
        return CombatantView(
            self.names.of(who.slot),
            word(Side(who.side)),
            word(Status(who.status or Status.ACTIVE)),
            *self.hp_and_maximum(who),
            about=[f"{names.name}: {names.notes}" if names.notes else names.name],
            behavior=word(Behavior(who.behavior)) if who.behavior else "",
        )

    def hp_and_maximum(self, who: Any) -> tuple[int | float, int | float]:
        return int(who.hp), int(who.max_hp)

    def tracks(self, fight: Any) -> dict[str, JsonValue]:
        """What the whole table keeps count of beside the round, such as `gauge`."""
        return {}

    @classmethod
    def token_for(cls, sheet: Any) -> Token:
        """How a member of the party looks outside a fight."""
        return Token()

    def field(self, fight: Any) -> Field:
        """What there is to draw. By default it is the two sides, and the order is as listed."""
        views = self.combatants(fight)
        places = [
            Place(side.title(), [[view.name] for view in views if view.side == side])
            for side in ("foes", "party")
        ]
        return Field(places, [Turn(view.name) for view in views if view.status == "active"])

    def heading(self, fight: Any) -> list[str]:
        """The lines above the combatants. The first starts with the time, as in "Round 2"."""
        return [f"Round {fight.round_number}"]

    def objective(self, fight: Any) -> str:
        """What the party must do, and the time that is left. "" if it only has to win."""
        parts = " and ".join(filter(None, [self.names.objective, self.names.protect]))
        is_timed = fight.objective.rounds and fight.winner == Winner.NONE
        left = f" ({rounds_left(fight)} left)" if is_timed else ""
        return f"Objective: {parts}{left}." if parts else ""

    def scene(self, fight: Any) -> list[str]:
        """The ground that the fight is on."""
        return []
