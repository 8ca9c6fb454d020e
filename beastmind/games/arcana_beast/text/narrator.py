"""Arcana Beast's `Narrator`, with each beast's sheet and position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.jit.bitsets import bit, set_bits
from beastmind.rules.core import Behavior, Status
from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.field import Field, Token
from beastmind.rules.text.menus import Choice, CombatantView, Menu
from beastmind.rules.text.narrator import Narrator, PendingRoll
from beastmind.rules.text.refusals import Refusal
from beastmind.rules.text.story import RollResult
from ..combat.attacks import usual_amount
from ..combat.beasts import damage_score, form_of, uses_left
from ..combat.effects import effects_of
from ..combat.pools import stage_die
from ..combat.positioning import cornered, guard_of, in_huddle, obscured
from ..events import Purpose
from ..state import (
    ATTACKS,
    CONDITIONS,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Fight,
    Form,
    Item,
    Range,
    Targets,
)
from . import reasons
from .describe import describe, distance
from .effects import all_parts, as_on_a_sheet, condition_in_words, top_trigger, zero_power_trigger
from .field import field_of, hue_of
from .menu import turn_menu
from .names import STATS, ArcanaNames, features, title
from .refusals import refusal
from .story import ArcanaStory, rolls_in
from .transcript import ArcanaTranscript, pool_sum


def _position(names: ArcanaNames, fight: Fight, beast: Beast) -> list[str]:
    guard = guard_of(fight, beast.slot)
    holding = {
        "High Ground": beast.high_ground,
        "Cover": beast.cover,
        "Obscured": obscured(fight, beast),
        "Cornered": cornered(fight, beast),
        "Flanked": beast.flanked_by,
        "Defending": beast.defending,
        "Encouraged": beast.encouraged,
        "Assisted": beast.assists,
        "No Action next turn": beast.owes_action,
    }
    guarded = [] if guard == NOBODY else [f"Guarded by {names.of(guard)}"]
    return [name for name, held in holding.items() if held] + guarded


def _traits(names: ArcanaNames, fight: Fight, form: Form) -> list[str]:
    """What a form's `actions` and home-made Qualities do."""
    traits = [f"{form.extra_actions + 1} Actions a turn"] * bool(form.extra_actions)
    traits += [f"armor {form.armor}"] * bool(form.armor)
    traits += [f"regenerates {form.regenerate}"] * bool(form.regenerate)
    for which, kind in enumerate(("melee", "ranged")):
        parts = all_parts(names, fight, form.attacks[which].effect, 0)
        traits += [f"{kind}: {', '.join(parts)}"] * bool(parts)
    if form.touch:
        traits.append(f"by touch: {', '.join(all_parts(names, fight, form.touch, 0))}")
    line = "; ".join(traits)
    return [line[0].upper() + line[1:]] if traits else []


def _about(names: ArcanaNames, fight: Fight, beast: Beast) -> list[str]:
    form, sheet = form_of(beast), names.form(beast.slot, beast.stage)
    kind = ["Binder" if beast.lone_binder else f"Stage {beast.stage}", f"d{stage_die(beast.stage)}"]
    kind += [names.element(form.element)] if form.element else []
    kind += [title(Behavior(beast.behavior))] if beast.behavior else []
    stats = ", ".join(f"{stat.title()} {getattr(form, stat)}" for stat in STATS)
    lines = [f"{sheet.name} ({', '.join(kind)})", f"{stats}; Damage {damage_score(beast)}"]
    if sheet.qualities:
        lines.append(f"Qualities: {', '.join(sheet.qualities)}")
    lines += _traits(names, fight, form)
    used = int(form.critical_conditions | form.critical_in_melee | form.critical_at_range)
    for which in range(FIRST_SPECIAL, ATTACKS):
        attack = form.attacks[which]
        if attack.range != Range.NONE:
            has_a_range = effects_of(fight, attack).targets != Targets.SELF
            parts = [f"rank {attack.rank}"] + [word(Range(attack.range))] * bool(has_a_range)
            parts += as_on_a_sheet(names, fight, attack.effect, usual_amount(beast, attack))
            used |= int(effects_of(fight, attack).conditions)
            if which == ZERO_POWER:
                parts.append(f"Zero Power, trigger: {zero_power_trigger(names, fight, beast)}")
            lines.append(f"{sheet.attacks[which]}: {', '.join(parts)}")
    if beast.top_is_evolution and beast.stage < beast.top_stage and not beast.top_stage_left:
        top = names.form(beast.slot, beast.top_stage).name
        lines.append(f"Evolves into {top}, trigger: {top_trigger(names, fight, beast)}")
    if binder := names.beast(beast.slot).binder:
        items = [names.item(beast.slot, item) for item in Item if beast.binder.items[item]]
        own = zip(
            names.beast(beast.slot).home_made_items, beast.binder.home_made_items, strict=False
        )
        for name, item in own:
            parts = as_on_a_sheet(names, fight, item.effect, fight.house.item_healing)
            items += [f"{name} ({', '.join(parts)})"] * bool(item.count)
        flaw = names.beast(beast.slot).flaw
        lines.append("; ".join([f"Binder: {binder}", *items, *([f"flaw: {flaw}"] if flaw else [])]))
    home_made = [one for one in set_bits(used | int(beast.conditions)) if one >= CONDITIONS]
    lines += [condition_in_words(names, fight, one) for one in home_made]
    return lines + ([sheet.notes] if sheet.notes else [])


def _binder_details(names: ArcanaNames, beast: Beast) -> JsonValue:
    binder = beast.binder
    return {
        "name": names.beast(beast.slot).binder,
        "stamina": int(binder.stamina),
        "max_stamina": int(binder.form.max_hp),
        "harm": int(binder.harm),
        "status": word(Status(binder.status if binder.status == Status.OUT else beast.status)),
    }


class ArcanaNarrator(Narrator):
    names: ArcanaNames
    transcript = ArcanaTranscript
    moves_after_acting = True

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
        return ArcanaStory(self.names, events, int(fight.turns)).lines

    def rolls(self, fight: Fight, events: Sequence[Event]) -> list[RollResult]:
        return list(rolls_in(fight, events))

    def roll(self, request: Request, events: Sequence[Event]) -> PendingRoll:
        pool = events[-1]
        reasons = pool_sum(self.names, pool.value, pool.second, pool.third)
        return super().roll(request, events) | {
            "purpose": word(Purpose(request.purpose)),
            "text": f"{request.dice}d{request.sides} {request.target}+{reasons}",
        }

    def view(self, fight: Fight, beast: Beast) -> CombatantView:
        names, form, view = self.names, form_of(beast), super().view(fight, beast)
        conditions = set_bits(beast.conditions | bit(Condition.BOOSTED) * bool(beast.surging))
        active, has_binder = beast.status == Status.ACTIVE, beast.binder.status != Status.WAITING
        position = _position(names, fight, beast) if active else []
        close = set_bits(int(in_huddle(fight, beast.huddle)) & ~bit(beast.slot)) if active else []
        tags = [distance(fight.beasts[fight.actor], beast)] if beast.slot != fight.actor else []
        tags += [names.zone(beast.zone)] if fight.zone_count > 1 and tags in ([], ["Far"]) else []
        numbers = [f"Specials {uses_left(beast)}"] if form.attacks[FIRST_SPECIAL].range else []
        numbers += [f"Shield {beast.shield}"] if beast.shield else []
        numbers += [f"Stamina {beast.binder.stamina}"] if has_binder else []
        return replace(
            view,
            conditions=[names.condition(condition).lower() for condition in conditions],
            details={
                "stage": int(beast.stage),
                "form": names.form(beast.slot, beast.stage).name,
                "element": names.element(form.element).lower() if form.element else None,
                "behavior": view.behavior or None,
                "special_uses": int(uses_left(beast)),
                "harm": int(beast.harm),
                "shield": int(beast.shield),
                "zone": names.zone(beast.zone),
                "close_to": [names.of(slot) for slot in close],
                "position": [tag.lower() for tag in position],
                "binder": _binder_details(names, beast) if has_binder else None,
            },
            tags=tags + numbers + position,
            about=_about(names, fight, beast),
            open_tags=(*tags, *position),
        )

    def hp_and_maximum(self, beast: Beast) -> tuple[int, int]:
        return int(beast.hp), int(form_of(beast).max_hp)

    def tracks(self, fight: Fight) -> dict[str, JsonValue]:
        return {"gauge": int(fight.gauge)}

    @classmethod
    def token_for(cls, sheet: Any) -> Token:
        return Token("beast" if sheet.brawn else "person", hue_of(sheet.element))

    def field(self, fight: Fight) -> Field:
        return field_of(self.names, fight)

    def heading(self, fight: Fight) -> list[str]:
        return [f"Round {fight.round_number}   Gauge {fight.gauge}"]

    def scene(self, fight: Fight) -> list[str]:
        zones = enumerate(fight.zones[: fight.zone_count])
        lines = [f"{self.names.zone(zone)}: {features(has)}." for zone, has in zones]
        factors = self.names.factors.get("0")
        return lines + ([f"In play: {', '.join(factors)}."] if factors else [])
