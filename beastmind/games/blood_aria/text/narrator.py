"""Blood Aria's `Narrator`, with the sheet of each wanderer and creature."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.rules.core import Behavior, Side, Status, Winner
from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.field import Field
from beastmind.rules.text.menus import Choice, CombatantView, Menu, listed
from beastmind.rules.text.narrator import Narrator, PendingRoll
from beastmind.rules.text.refusals import Refusal
from ..combat.cast import beats_after_this, creatures, prizes
from ..combat.harm import clean_hit
from ..combat.legal import can_be_fought
from ..combat.night_roll import SIDES, edge_cap, feels_wounds, outnumbered
from ..combat.stats import modifier, threshold_of
from ..events import CALLED_ROLL
from ..state import ROLLED_INTENTS, Aimed, Character, Fight, Role, Roll, Stat, Style
from . import reasons
from .describe import describe, dice_in_words
from .field import field_of
from .menu import turn_menu
from .names import BloodAriaNames, ConditionNames, EdgeNames, counted, sentence
from .refusals import refusal
from .transcript import BloodAriaStory, BloodAriaTranscript

LONGEST_SHOWN = 200  # characters of a sheet's key that no rule uses


def lasting_tags(names: BloodAriaNames, who: Character) -> list[str]:
    """A wanderer's wounds, debts and reputation."""
    tags = names.wounds_of(who)
    tags += [counted(who.debts, "debt")] if who.debts else []
    return tags + ([f"reputation {who.reputation:+}"] if who.reputation else [])


def _edge(edge: EdgeNames) -> str:
    only = ", ".join(word(Aimed(intent)) for intent in edge.intents)
    return edge.name if len(edge.intents) == ROLLED_INTENTS else f"{edge.name} ({only})"


def condition_in_words(condition: ConditionNames) -> str:
    parts = [f"{condition.damage} damage a beat"] * bool(condition.damage)
    parts += [f"heals {condition.heal} a beat"] * bool(condition.heal)
    for edge in sorted(set(condition.edge) - {0}):
        rolls = [word(roll) for roll in Roll if condition.edge[roll] == edge]
        parts.append(f"{edge:+} edge on {listed(rolls) if len(rolls) < len(Roll) else 'all rolls'}")
    parts += ["no Maneuver, and no leaving"] * condition.no_move
    parts += ["no turn"] * condition.no_action
    return "; ".join([*parts, counted(condition.turns, "turn"), *["once a scene"] * condition.once])


def _about_effects(names: BloodAriaNames, fight: Fight, who: Character) -> list[str]:
    """What its rolls inflict, and what it suffers from now."""
    lines, meanings = [], {one.name: condition_in_words(one) for one in names.conditions}
    for effect in names.combatants[who.slot].effects:
        rolls = (
            "clean hit" if one == Roll.LUNGE else Roll(one).name.title() for one in effect.rolls
        )
        meaning = f" ({meanings[effect.text]})" if effect.text in meanings else ""
        lines.append(f"Its {listed([*rolls], 'or')}: {sentence(effect.with_source + meaning)}")
    gone = max(0, int(fight.round_number) - 1)
    for index in set_bits(who.conditions):
        name, last = names.conditions[index].name, gone + int(who.turns_left[index])
        lines.append(f"It is {name} until beat {last} ends ({meanings[name]}).")
    return lines


def _about_wanderer(names: BloodAriaNames, who: Character) -> list[str]:
    sheet = names.wanderer(who.slot)
    stats = (f"{word(s)[:3].title()} {who.scores[s]} ({modifier(who.scores[s]):+})" for s in Stat)
    lists = {
        "Edges": [_edge(edge) for edge in sheet.edges],
        "Gifts": sheet.gifts,
        "Inventory": sheet.inventory,
        "Wounds": names.wounds_of(who),
    }
    lines = [f"{title}: {sentence(', '.join(items))}" for title, items in lists.items() if items]
    return [f"{sheet.label}: level {who.level}. {', '.join(stats)}.", *lines]


def _about_creature(names: BloodAriaNames, fight: Fight, who: Character) -> list[str]:
    sheet = names.creature(who.slot)
    traits = [f"{who.stars}-star {word(Role(who.role))}", *["feared"] * bool(who.feared)]
    traits += [word(Style(who.style))] * bool(who.style)
    traits += [word(Behavior(who.behavior))] * bool(who.behavior)
    first = f"{sheet.label}: {', '.join(traits)}."
    if not can_be_fought(who):
        first += " It cannot be fought, only faced or declined."
    if sheet.objective:
        first += f" Objective: {sentence(sheet.objective)}"
    if who.deadline:
        first += f" Its countdown ends with beat {who.deadline}."
    strike = f", or {threshold_of(who.strike_rung)} to Strike" * bool(who.strike_rung != who.rung)
    return [
        first,
        f"Intensity {who.intensity}: threshold {threshold_of(who.rung)}{strike}. It takes"
        f" {who.max_composure} progress. Its clean hit costs {clean_hit(fight, who)} composure.",
        *([f"Grudge: {sentence(sheet.grudge)}"] if sheet.grudge else []),
    ]


class BloodAriaNarrator(Narrator):
    names: BloodAriaNames
    transcript = BloodAriaTranscript
    die_sides = SIDES

    def describe(self, fights: Fights, action: int) -> Choice:
        return describe(self.names, fights.first, action)

    def reason(self, fights: Fights, choice: Choice) -> str:
        return reasons.reason(self.names, fights.first, choice)

    def openings(self, fights: Fights, choice: Choice) -> list[str]:
        return [*reasons.openings(self.names, fights.first, choice.id)]

    def refusal(self, fights: Fights, action: int) -> Refusal:
        return refusal(self.names, fights.first, action)

    def menu(self, fights: Fights) -> Menu:
        return turn_menu(self.names, fights)

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return BloodAriaStory(self.names, events, party=()).lines

    def roll(self, request: Request, events: Sequence[Event]) -> PendingRoll:
        if request.purpose >= CALLED_ROLL:
            purpose = word(Stat(request.purpose - CALLED_ROLL))
        else:
            purpose = "attack" if request.purpose == Aimed.PRESS else word(Aimed(request.purpose))
        return super().roll(request, events) | {
            "purpose": purpose,
            "bonus": int(request.bonus),
            "text": dice_in_words(request.bonus, request.target),
        }

    def view(self, fight: Fight, who: Character) -> CombatantView:
        names, sheet = self.names, self.names.combatants[who.slot]
        details: dict[str, JsonValue] = {"composure": int(who.composure)}
        details["wounds"] = [*names.wounds_of(who)]
        if who.side == Side.PARTY:
            states = {
                "wounded": feels_wounds(who),
                "reeling": who.reeling,
                "outnumbered": outnumbered(who),
                "aided": who.aided,
                "guarded": who.guardian != NOBODY,
            }
            details |= {"debts": int(who.debts), "reputation": int(who.reputation)}
            tags, about = lasting_tags(names, who), _about_wanderer(names, who)
        else:
            states = {"read": who.is_read, "off balance": who.off_balance}
            tags, about = [word(Role(who.role))], _about_creature(names, fight, who)
            details |= {"role": tags[0], "stars": int(who.stars), "intensity": int(who.intensity)}
            if who.target != NOBODY and has_bit(fight.cast[who.target].pressed_by, who.slot):
                tags.append(f"presses {names.of(who.target)}")
        about += _about_effects(names, fight, who)
        states |= dict.fromkeys(names.conditions_in(who.conditions), True)
        for key, text in (({"notes": sheet.notes} if sheet.notes else {}) | sheet.kept).items():
            about.append(f"{key}: {text[:LONGEST_SHOWN]}{'...' * (len(text) > LONGEST_SHOWN)}")
        is_active = who.status == Status.ACTIVE
        return replace(
            super().view(fight, who),
            conditions=[state for state, is_so in states.items() if is_so and is_active],
            details=details,
            tags=tags,
            about=about,
            open_tags=tuple(tag for tag in tags if tag.startswith("presses ")),
        )

    def tracks(self, fight: Fight) -> dict[str, JsonValue]:
        return {"beat": int(fight.round_number), "blood": int(fight.blood)}

    def field(self, fight: Fight) -> Field:
        return field_of(self.names, fight)

    def heading(self, fight: Fight) -> list[str]:
        left = beats_after_this(fight)
        time = f"   {counted(left, 'beat')} after this" if left else "   the last"
        time = time if fight.winner == Winner.NONE else ""
        return [f"Beat {fight.round_number}{time}   Blood {fight.blood}"]

    def objective(self, fight: Fight) -> str:
        """A boss's objective is one too, and its time is its countdown or else the scene's."""
        goals, left = [], beats_after_this(fight) + (fight.round_number > 0)
        for slot in set_bits(creatures(fight) if fight.winner == Winner.NONE else 0):
            boss, name = fight.cast[slot], self.names.of(slot)
            goal = self.names.creature(slot).objective
            matters = boss.deadline or (goal and has_bit(prizes(fight), slot))
            if boss.role == Role.BOSS and matters and slot not in self.names.hidden:
                own = boss.deadline - max(1, fight.round_number) + 1 if boss.deadline else left
                time = f"{counted(own, 'beat')} {'on its countdown' if boss.deadline else 'left'}"
                goals.append(
                    f"{goal.rstrip('.')} ({name}, {time})" if goal else f"stop {name} ({time})"
                )
        stated = super().objective(fight)
        if not goals:
            return stated
        return f"{f'{stated} Boss' if stated else 'Objective'}: {listed(goals, 'or')}."

    def scene(self, fight: Fight) -> list[str]:
        lines = [self.names.notes] if self.names.notes else []
        if fight.cornered:
            lines.append("The wanderers are cornered: every threshold starts at 13 or more.")
        if fight.extraordinary:
            lines.append(f"The night is extraordinary: edge stacks to +{edge_cap(fight)}.")
        in_use = self.names.conditions[: fight.condition_count]
        return lines + [f"{one.name}: {condition_in_words(one)}." for one in in_use]
