"""Rests, and what the party takes from one fight to the next."""

from typing import Any

from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.adventuring.sheets import lore
from beastmind.games.arcana_beast.combat.beasts import form_of
from beastmind.games.arcana_beast.state import Beast, Condition, Fight, Item
from beastmind.games.arcana_beast.text.names import Names
from beastmind.jit.records import bit, holds, members_of, word
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.referee import Case

RESTS = {"short": "Catch your breath", "long": "Long rest", "unsafe": "Unsafe long rest"}
SCENE_FLAGS = ("uses_spent", "zero_power_spent", "top_stage_left")


def party(fight: Fight) -> list[Beast]:
    return [
        b
        for b in fight.beasts[: fight.count]
        if b.side == Side.PARTY and b.status != Status.WAITING
    ]


def _regain(now: int, most: int, halved: bool) -> int:
    return int(now + (most - now + halved) // (1 + halved))


def _condition(names: Names, beast: Beast) -> str:
    binder, name = beast.binder, names.of(beast.slot)
    parts = [f"{beast.hp}/{form_of(beast).max_hp} {'Stamina' if beast.lone_binder else 'HP'}"]
    parts += [f"{beast.harm} Harm"] if beast.harm else []
    if binder.status != Status.WAITING:
        parts.append(
            f"{names.beast(beast.slot)['binder']} {binder.stamina}/{binder.form.max_hp} Stamina"
        )
        parts += [f"{binder.harm} Harm"] if binder.harm else []
    return f"{name}: {', '.join(parts)}."


def rest(case: Case, words: Words) -> None:
    kind, fight = words.one_of({kind: kind for kind in RESTS}, "kind of rest"), case.fight
    case.remark(kind == "short" and case.names.get("rested"), "there is one Short Rest a fight")
    case.remark(case.begun and fight.winner == Winner.NONE, "no one rests in a fight")
    before = {int(beast.slot): int(beast.hp) for beast in party(fight)}
    case.recover()
    case.public.append(f"{RESTS[kind]}.")
    fight.thresholds_fired = 0
    for beast in party(fight):
        binder = beast.binder
        beast.zero_power_spent = beast.top_stage_left = False
        beast.suffered = 0
        if kind != "short":
            # Between fights a beast returns to its usual Stage.
            beast.stage = Names(case.names).beast(beast.slot)["stage"]
            most = int(form_of(beast).max_hp)
            beast.hp = _regain(min(before[beast.slot], most), most, kind == "unsafe")
            binder.stamina = _regain(binder.stamina, binder.form.max_hp, kind == "unsafe")
            binder.status = Status.ACTIVE if binder.stamina else binder.status
            beast.harm, binder.harm = max(0, beast.harm - 1), max(0, binder.harm - 1)
        if beast.hp and not case.begun:
            beast.status = Status.ACTIVE
        case.public.append(f"  {_condition(Names(case.names), beast)}")
    case.names["rested"] = bool(fight.winner != Winner.NONE)


def carried(fight: Fight, names: Names) -> dict[str, dict[str, Any]]:
    """With no rest, the scene goes on, and everything that is once an encounter stays spent."""
    goes_on = not names.data.get("rested")
    state: dict[str, dict[str, Any]] = {"": {}}
    if goes_on:
        state[""] = {"gauge": int(fight.gauge), "thresholds_fired": int(fight.thresholds_fired)}
    for beast in party(fight):
        binder = beast.binder
        own: dict[str, Any] = {"hp": int(beast.hp), "harm": int(beast.harm)}
        state[names.of(beast.slot)] = own
        if beast.hp == form_of(beast).max_hp and not goes_on:
            del own["hp"]  # whole, whatever its sheet says next time
        else:
            next_stage = beast.stage if goes_on else names.beast(beast.slot)["stage"]
            own["max_hp"] = int(beast.forms[next_stage].max_hp)
        if binder.status != Status.WAITING:
            used = names.beast(beast.slot)["stocked"]
            own["binder"] = {
                "stamina_lost": int(binder.form.max_hp - binder.stamina),
                "max_stamina": int(binder.form.max_hp),
                "harm": int(binder.harm),
                "items_used": {word(item): used[item] - int(binder.items[item]) for item in Item},
            }
        if goes_on:
            own["scene"] = {
                name: getattr(beast, name).item() for name in ("stage", *SCENE_FLAGS)
            } | {
                "suffered": [word(Condition(one)) for one in members_of(beast.suffered)],
                "poison": int(beast.poison) * holds(beast.conditions, Condition.POISONED),
            }
    return state


def carry_in(case: Case, state: dict[str, dict[str, Any]]) -> None:
    fight, names = case.fight, Names(case.names)
    for name, value in state.get("", {}).items():
        setattr(fight, name, value)
    for beast in party(fight):
        own, binder = state.get(names.of(beast.slot)), beast.binder
        if own is None:
            continue
        fresh = _condition(names, beast)
        if scene := own.get("scene"):
            beast.stage, beast.poison = min(scene["stage"], beast.top_stage), scene["poison"]
            beast.conditions = bit(Condition.POISONED) * bool(scene["poison"])
            beast.suffered = sum(bit(Condition[one.upper()]) for one in scene["suffered"])
            for flag in SCENE_FLAGS:
                setattr(beast, flag, scene[flag])
        left, most = own.get("hp", int(beast.hp)), int(form_of(beast).max_hp)
        beast.hp, beast.harm = keeping_damage(left, own.get("max_hp"), most), own.get("harm", 0)
        beast.status = Status.ACTIVE if beast.hp else Status.OUT
        if binder.status != Status.WAITING and (theirs := own.get("binder")):
            was = theirs.get("max_stamina", most := int(binder.form.max_hp))
            binder.stamina = keeping_damage(max(0, was - theirs.get("stamina_lost", 0)), was, most)
            binder.harm = theirs.get("harm", 0)
            binder.status = Status.ACTIVE if binder.stamina else Status.OUT
            for kind, used in theirs.get("items_used", {}).items():
                item = Item[kind.upper()]
                binder.items[item] = max(0, binder.items[item] - used)
                if used < 0:  # one was found or made
                    names.beast(beast.slot)["items"].setdefault(kind, lore()["items"][kind]["name"])
        if scene or _condition(names, beast) != fresh:
            case.said.append(_condition(names, beast))
