"""Arkanthia's `Narrator`, with each fighter's sheet and the coming turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.rules.core import Behavior, Goal, Side, Status, Winner
from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.labels import unnumbered
from beastmind.rules.text.field import Field
from beastmind.rules.text.menus import Choice, CombatantView, Menu
from beastmind.rules.text.narrator import Narrator, PendingRoll
from beastmind.rules.text.refusals import Refusal
from beastmind.rules.text.story import RollResult
from ..combat.count import multiple_after, tie_order
from ..combat.ground import distance, has_place, spot_of, to_place
from ..combat.weapons import is_missile
from ..combat.wounds import knock_down_damage, knockout_damage
from ..events import Purpose
from ..state import ENDLESS, METRE, Fight, Fighter
from . import reasons
from .conditions import borne, effects_of, explained
from .describe import describe
from .field import with_the_ground
from .menu import turn_menu
from .names import ArkanthiaNames
from .refusals import refusal
from .story import ArkanthiaStory, rolls_in
from .transcript import ArkanthiaTranscript
from .units import about, dice_in_words, metres, number, on_count, points

COUNTS_SHOWN = 5


def _weapons(names: ArkanthiaNames, fight: Fight, fighter: Fighter) -> list[str]:
    lines = []
    for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count]):
        parts = [f"skill {weapon.skill}", dice_in_words(weapon.dice, weapon.sides, weapon.bonus)]
        if is_missile(weapon) or weapon.reach != fight.house.melee_reach:
            parts.append(f"reach {metres(weapon.reach)}")
        parts += effects_of(names, weapon)
        lines.append(f"{names.weapon(fighter.slot, which)} ({', '.join(parts)})")
    return lines


def _about(names: ArkanthiaNames, fight: Fight, fighter: Fighter) -> list[str]:
    sheet = names.combatants[fighter.slot]
    summary = [f"level {fighter.level}", f"initiative {on_count(fighter.initiative)}"]
    summary += [word(Behavior(fighter.behavior)).title()] if fighter.behavior else []
    scores = [f"{name.title()} {score}" for name, score in sheet.attributes.items()]
    scores += [f"Dodge {fighter.dodge}", *[f"Medicine {fighter.medicine}"] * bool(fighter.medicine)]
    return [
        f"{sheet.name}: {', '.join(summary + _weapons(names, fight, fighter))}.",
        f"{', '.join(scores)}.",
        f"Runs {metres(fighter.range)}, or steps {metres(fighter.step)} and acts,"
        f" and so strikes from {metres(fighter.striking_distance)}.",
        f"Knocked down by a hit of {knock_down_damage(fight, fighter)},"
        f" and as things stand knocked out by one of {knockout_damage(fight, fighter)}.",
        *explained(names, fight, fighter),
        *filter(None, [sheet.notes]),
    ]


def _together(labels: list[str]) -> str:
    """Such as "Silvio, Bandit 1 2 3"."""
    runs = ((stem, list(run)) for stem, run in groupby(labels, unnumbered))
    return ", ".join(stem + "".join(label[len(stem) :] for label in run) for stem, run in runs)


def _coming_turns(names: ArkanthiaNames, fight: Fight) -> str:
    """The next few counts, without suspended turns or anyone who has yet to join."""
    turns: dict[int, list[str]] = {}
    for fighter in sorted(fight.fighters[: fight.count], key=tie_order):
        count = int(fighter.next_turn)
        for turn in range(COUNTS_SHOWN + 1 if fighter.status == Status.ACTIVE else 0):
            if turn or not fighter.down:
                turns.setdefault(count, []).append(names.of(fighter.slot))
            count = int(multiple_after(count, fighter.initiative))
    soonest = sorted(turns)[:COUNTS_SHOWN]
    return " | ".join(f"{on_count(count)}: {_together(turns[count])}" for count in soonest)


class ArkanthiaNarrator(Narrator):
    names: ArkanthiaNames
    transcript = ArkanthiaTranscript

    def describe(self, fights: Fights, action: int) -> Choice:
        return describe(self.names, fights.first, action)

    def reason(self, fights: Fights, choice: Choice) -> str:
        return reasons.reason(self.names, fights.first, choice)

    def openings(self, fights: Fights, choice: Choice) -> list[str]:
        return [*reasons.openings(fights.first, choice.id)]

    def refusal(self, fights: Fights, action: int) -> Refusal | None:
        return refusal(self.names, fights.first, action)

    def menu(self, fights: Fights) -> Menu:
        return turn_menu(self.names, fights)

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return ArkanthiaStory(self.names, events, int(fight.turns)).lines

    def rolls(self, fight: Fight, events: Sequence[Event]) -> list[RollResult]:
        return list(rolls_in(fight, events))

    def roll(self, request: Request, events: Sequence[Event]) -> PendingRoll:
        """A skill roll's `target` is the highest face that succeeds. Other rolls have none."""
        purpose = Purpose(request.purpose)
        text = dice_in_words(request.dice, request.sides, request.bonus)
        tested = purpose not in (Purpose.INITIATIVE, Purpose.DAMAGE)
        return super().roll(request, events) | {
            "purpose": word(purpose),
            "target": int(request.target) if tested else None,
            "bonus": int(request.bonus),
            "text": f"{text}, {request.target} or less" if tested else text,
        }

    def combatants(self, fight: Fight) -> list[CombatantView]:
        """Before the fight begins, those who will join later are listed too."""
        if fight.decisions:
            return super().combatants(fight)
        everyone = fight.fighters[: fight.count]
        return [
            self.view(fight, one) for one in everyone if not one.on_cue or one.side == Side.FOES
        ]

    def view(self, fight: Fight, fighter: Fighter) -> CombatantView:
        ammo: dict[str, JsonValue] = {
            self.names.weapon(fighter.slot, which): int(weapon.ammo)
            for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count])
            if weapon.ammo != ENDLESS
        }
        gap = distance(spot_of(fight.fighters[fight.actor]), spot_of(fighter))
        where = [about(gap)] if fighter.slot != fight.actor else []
        secret = [f"{name}: {left} left" for name, left in ammo.items()]
        secret += [f"next roll {fighter.granted:+}"] if fighter.granted else []
        states = {"down": fighter.down, "unconscious": fighter.status == Status.OUT}
        own = borne(self.names, fighter)
        lasts = [f"({', '.join(map(str, own.values()))} to go)"] if own else []
        details: dict[str, JsonValue] = {"turns_left": dict(own)} if own else {}
        if has_place(fight):
            short = to_place(fight, spot_of(fighter))
            where.append(
                f"{about(short)} to {self.names.place}" if short else f"at {self.names.place}"
            )
            details["to_place"] = number(short, METRE)
        return replace(
            super().view(fight, fighter),
            conditions=[state for state, holds in states.items() if holds] + list(own),
            details={
                "level": int(fighter.level),
                "initiative": on_count(fighter.initiative),
                "position": [number(part, METRE) for part in spot_of(fighter)],
                "ammo": ammo,
                **details,
            },
            tags=lasts + where + secret,
            about=_about(self.names, fight, fighter),
            open_tags=tuple(where),
        )

    def hp_and_maximum(self, fighter: Fighter) -> tuple[int | float, int | float]:
        return points(fighter.hp), points(fighter.max_hp)

    def tracks(self, fight: Fight) -> dict[str, JsonValue]:
        return {"clock": on_count(fight.clock)}

    def field(self, fight: Fight) -> Field:
        return with_the_ground(self.names, fight, super().field(fight))

    def heading(self, fight: Fight) -> list[str]:
        lines = [f"Count {on_count(fight.clock)}   Round {fight.round_number}"]
        if fight.winner == Winner.NONE:
            if fight.objective.goal != Goal.NONE and fight.objective.rounds and fight.round_number:
                lines[0] += f", to count {on_count(fight.round_ends)}"
            lines.append(f"Next  {_coming_turns(self.names, fight)}")
        return lines

    def scene(self, fight: Fight) -> list[str]:
        field = fight.field
        size = f"{metres(field.east - field.west)} by {metres(field.north - field.south)}"
        return [f"Open ground, {size}. Leaving it is fleeing."]
