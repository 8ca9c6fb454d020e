"""Reading a ruling, and those that are the same in every game."""

from collections.abc import Mapping
from typing import Any

from beastmind.agents.roster import lasting_name, load_agent
from beastmind.errors import InputError, known
from beastmind.formats.typed import Words
from beastmind.jit.records import word
from beastmind.rules.core import Side, Winner
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import Case, Ruling, referee
from beastmind.rules.text.menus import Sheet

SIDES = {word(side): word(side) for side in Side}
AUTOPILOTS = {mode: mode for mode in ("ask", "act", "off")}
ENDINGS = {"party": "The party wins", "foes": "The foes win", "standoff": "No one wins"}


def autopilot_of(settings: dict[str, object], name: str, side: str) -> str:
    modes = settings.get("autopilot")
    modes = modes if isinstance(modes, dict) else {}
    return str(modes.get(f"for {name}") or modes.get(side) or ("ask" if side == "foes" else "off"))


def _sheets(case: Case) -> list[Sheet]:
    return ruleset(case.fights.rules.name).narrator(case.names).combatants(case.fight)


def _end(case: Case, words: Words) -> None:
    winner = words.one_of({name: name for name in ENDINGS}, "winner") if words else "party"
    case.fight.winner, case.settings["closed"] = Winner[winner.upper()], True
    case.public.append(f"The fight ends. {ENDINGS[winner]}.")


def _rolls(case: Case, words: Words) -> None:
    side = words.one_of(SIDES, "side", 1)
    own = words.one_of({"own": True, "auto": False}, "kind of dice")
    others = [other for other in case.settings.get("manual", []) if other != side]
    case.settings["manual"] = others + [side] * own
    case.said.append(f"Dice for the {side} are {'typed in' if own else 'rolled here'}.")


def _auto(case: Case, words: Words) -> None:
    who = words.one_of(
        {sheet.name: f"for {sheet.name}" for sheet in _sheets(case)} | SIDES, "combatant", 1
    )
    mode, modes = words.one_of(AUTOPILOTS, "autopilot"), case.settings.setdefault("autopilot", {})
    for sheet in _sheets(case):
        if sheet.side == who:
            modes.pop(f"for {sheet.name}", None)
    modes[who] = mode
    case.said.append(f"Autopilot {f'for the {who}' if who in SIDES else who}: {mode}.")


def _level(case: Case, words: Words) -> None:
    if not words:
        raise words.misuse()
    level = case.settings["level"] = lasting_name(words.rest())
    load_agent(level, case.fights.rules, case.fights.rows())
    case.said.append(f"The autopilot is now {level}.")


def _text(words: Words) -> str:
    if not words:
        raise words.misuse()
    return words.rest()


def _note(case: Case, words: Words) -> None:
    case.said.append(_text(words))


def _announce(case: Case, words: Words) -> None:
    case.public.append(_text(words))


SHARED = [
    Ruling("end [party|foes|standoff]", "end the fight; by default the party wins", _end),
    Ruling("rolls party|foes own|auto", "whether that side's dice are typed in", _rolls),
    Ruling(
        "auto NAME|party|foes ask|act|off",
        "ask before its turns, just play them, or neither",
        _auto,
    ),
    Ruling("level AGENT", "how well the autopilot plays", _level),
    Ruling("note TEXT", "add a line to your own log", _note),
    Ruling("announce TEXT", "add a line to your log and the players'", _announce),
]
OPEN_RULINGS = ("end", "announce")  # of these, what players may hear


def rulings_for(system: str) -> Mapping[str, Ruling]:
    return {**referee(system).rulings, **{ruling.usage.split()[0]: ruling for ruling in SHARED}}


def apply_ruling(case: Case, line: str) -> None:
    words, rulings = Words(line), rulings_for(case.fights.rules.name)
    if not words:
        raise InputError(f"a ruling starts with one of: {', '.join(rulings)}.")
    name = known(words.left.pop(0), rulings, "ruling")
    ruling, case.ruling = rulings[name], name
    words.usage = ruling.usage
    combatants = case.fights.rows()
    ruling.apply(case, words)
    if words:
        raise words.misuse()
    if case.fights.rows() > combatants and "level" in case.settings:
        load_agent(case.settings["level"], case.fights.rules, case.fights.rows())  # is there room?


def heard_by_players(case: Case, before: Any) -> list[str]:
    """What a ruling has announced, if they may know of it. `before` is the fight as it was."""
    judge = referee(case.fights.rules.name)
    is_seen = case.subject in (None, *judge.in_view(before), *judge.in_view(case.fight))
    return case.public if is_seen and case.ruling in (*OPEN_RULINGS, *judge.open_rulings) else []
