"""Between scenes: what comes back, and what the party takes to the next one.

Wounds, debts, reputation and lost maximum composure are carried as changes to the GM's own sheet,
so that editing the sheet still counts.
"""

from typing import Any

from beastmind.formats.typed import Words
from beastmind.games.blood_aria.rulings.combatants import present, set_wounds
from beastmind.games.blood_aria.sheets.build import LASTING_NUMBERS, lasting_marks
from beastmind.games.blood_aria.state import Character, Fight, Source
from beastmind.games.blood_aria.text.names import Names, counted, sentence
from beastmind.jit.records import bit, members_of, word
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.referee import Case

RESTS = {"scene": "Recover composure", "adventure": "A new adventure"}
SCENE_FLAGS = ("reeling", "ignores_wounds")
# What is carried for one whom nothing has changed.
UNMARKED: dict[str, Any] = {"composure": None, "changes": {}, "new_wounds": [], "healed_wounds": []}
UNMARKED |= dict.fromkeys(SCENE_FLAGS, False)


def condition(names: Names, who: Character) -> str:
    parts = [f"{who.composure}/{who.max_composure} composure", *names.wounds(who)]
    parts += [counted(who.debts, "debt")] * bool(who.debts)
    parts += [f"reputation {who.reputation:+}"] * bool(who.reputation)
    return f"{names.of(who.slot)}: {sentence(', '.join(parts))}"


def rest(case: Case, words: Words) -> None:
    kind, fight = words.one_of({kind: kind for kind in RESTS}, "kind of rest"), case.fight
    case.remark(case.begun and fight.winner == Winner.NONE, "composure comes back between scenes")
    case.recover()
    if kind == "adventure":
        fight.blood, fight.sources_used = case.names["starting_blood"], 0
    case.public.append(f"{RESTS[kind]}. Blood is {fight.blood}.")
    for slot in present(case, Side.PARTY).values():
        case.public.append(f"  {condition(Names(case.names), fight.cast[slot])}")


def carried(fight: Fight, names: Names) -> dict[str, dict[str, Any]]:
    used = [word(Source(source)) for source in members_of(fight.sources_used)]
    state: dict[str, dict[str, Any]] = {"": {"blood": int(fight.blood), "refills_used": used}}
    for who in fight.cast[: fight.count]:
        if who.side == Side.PARTY and who.status != Status.WAITING:
            now, written = lasting_marks(names.data, who), names.sheet(who.slot)["written"]
            state[names.of(who.slot)] = {
                "composure": int(who.composure) if who.composure < who.max_composure else None,
                "changes": {name: now[name] - written[name] for name in LASTING_NUMBERS},
                "new_wounds": [one for one in now["wounds"] if one not in written["wounds"]],
                "healed_wounds": [one for one in written["wounds"] if one not in now["wounds"]],
            } | {flag: bool(getattr(who, flag)) for flag in SCENE_FLAGS}
            if who.composure < who.max_composure:
                state[names.of(who.slot)]["max_composure"] = int(who.max_composure)
    return state


def carry_in(case: Case, carried: dict[str, dict[str, Any]]) -> None:
    fight, names = case.fight, Names(case.names)
    known_here = {name: slot for name, slot in present(case, Side.PARTY).items() if name in carried}
    for name, slot in known_here.items():
        who, own = fight.cast[slot], carried[name]
        fresh = condition(names, who)
        for field, change in own["changes"].items():
            setattr(who, field, getattr(who, field) + change)
        who.debts, who.max_composure = max(0, who.debts), max(1, who.max_composure)
        who.composure = most = int(who.max_composure)
        if own["composure"] is not None:
            who.composure = keeping_damage(own["composure"], own.get("max_composure"), most)
        kept = [one for one in names.wounds(who) if one not in own["healed_wounds"]]
        set_wounds(case, who, kept + [one for one in own["new_wounds"] if one not in kept])
        for flag in SCENE_FLAGS:
            setattr(who, flag, own[flag])
        if condition(names, who) != fresh:
            case.said.append(condition(names, who))
    if known_here and (shared := carried.get("")):
        case.said += [f"Blood is {shared['blood']}."] * bool(shared["blood"] != fight.blood)
        fight.blood = shared["blood"]
        fight.sources_used |= sum(bit(Source[one.upper()]) for one in shared["refills_used"])
