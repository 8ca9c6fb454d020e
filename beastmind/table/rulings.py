"""The rulings that work in every game: ending the fight, notes, and the session's settings."""

from collections.abc import Iterator, Mapping

from beastmind.agents.roster import canonical_name, load_stored_agent, typed_name
from beastmind.formats.confinement import AT_THE_KEYBOARD
from beastmind.formats.matching import word
from beastmind.formats.typed import LineReader
from beastmind.rules.core import MAX_COMBATANTS, Side, Winner
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import Ruling, RulingContext
from beastmind.rules.rulings.groups import GROUP_WORDS, like_foes, plural
from beastmind.rules.rulings.referee import referee

SIDES = {word(side): word(side) for side in Side}
AUTOPILOT_MODES = {mode: mode for mode in ("ask", "act", "off")}
ENDINGS = {"party": "The party wins", "foes": "The foes win", "standoff": "No one wins"}


def autopilot_mode(fight: LiveFight) -> str:
    """The actor's. A guest has the foes' setting."""
    modes = fight.settings.get("autopilot", {})
    usual = modes.get("foes", "ask") if fight.actor_is_npc else modes.get("party", "off")
    return modes.get(f"for {fight.actor}", usual)


def _required_text(words: LineReader) -> str:
    if not words:
        raise words.misuse()
    return words.rest()


def _end(ctx: RulingContext, words: LineReader) -> None:
    winner = words.one_of({name: name for name in ENDINGS}, "winner") if words else "party"
    ctx.fight.winner = Winner[winner.upper()]
    ctx.settings["closed"] = True
    ctx.public.append(f"The fight ends. {ENDINGS[winner]}.")


def _rolls(ctx: RulingContext, words: LineReader) -> None:
    side = words.one_of(SIDES, "side", 1)
    own = words.one_of({"own": True, "auto": False}, "kind of dice")
    others = [other for other in ctx.settings.get("manual", []) if other != side]
    ctx.settings["manual"] = [*others, side] if own else others
    ctx.said.append(f"Dice for the {side} are {'typed in' if own else 'rolled here'}.")


def _auto(ctx: RulingContext, words: LineReader) -> None:
    sheets = ruleset(ctx.fights.rules.name).narrator(ctx.names).combatants(ctx.fight)
    who = words.one_of({one.name: f"for {one.name}" for one in sheets} | SIDES, "combatant", 1)
    mode = words.one_of(AUTOPILOT_MODES, "autopilot")
    modes = ctx.settings.setdefault("autopilot", {})
    for sheet in sheets:
        if sheet.side == who:
            modes.pop(f"for {sheet.name}", None)
    modes[who] = mode
    ctx.said.append(f"Autopilot {f'for the {who}' if who in SIDES else who}: {mode}.")


def _level(ctx: RulingContext, words: LineReader) -> None:
    spell = typed_name if AT_THE_KEYBOARD.get() else canonical_name
    level = ctx.settings["level"] = spell(_required_text(words))
    load_stored_agent(level, ctx.fights.rules, ctx.fights.rows())
    ctx.said.append(f"The autopilot is now {level}.")


def _note(ctx: RulingContext, words: LineReader) -> None:
    ctx.said.append(_required_text(words))


def _announce(ctx: RulingContext, words: LineReader) -> None:
    ctx.public.append(_required_text(words))


def _join(ctx: RulingContext, words: LineReader) -> None:
    from beastmind.table.late_arrivals import join  # a fight starts sooner without stored parties

    join(ctx, words)


SHARED = [
    Ruling(
        "join NAME [from FILE]",
        "bring in one who is absent or has left, or a player's sheet",
        _join,
    ),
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


def rulings_for(system: str) -> Mapping[str, Ruling]:
    return {**referee(system).rulings, **{ruling.usage.split()[0]: ruling for ruling in SHARED}}


def words_for_rulings(fight: LiveFight) -> Iterator[str]:
    """The names, groups, numbers and conditions that a ruling may take in this fight."""
    rules = referee(fight.rules.name)
    ctx = RulingContext.copying(fight.fights, fight.names)
    yield from (*GROUP_WORDS, "hidden", *rules.known(ctx), *rules.number_rulings)
    yield from (plural(ctx.names.combatants[slots[0]].name) for slots in like_foes(ctx))
    yield from (one.text for names in ctx.names.combatants for one in names.conditions)
    yield from rules.bestiary_names(ctx)
    for label, who in rules.labels(ctx.fight, ctx.names).items():
        if who % MAX_COMBATANTS in ctx.active():
            yield from (label, *rules.numbers(ctx, who))


def apply_any_ruling(ctx: RulingContext, line: str) -> None:
    """Apply one of the game's rulings or a shared one. The agent must have room for newcomers."""
    before = ctx.fights.rows()
    apply_ruling(ctx, line, rulings_for(ctx.fights.rules.name))
    if ctx.fights.rows() > before and "level" in ctx.settings:
        load_stored_agent(ctx.settings["level"], ctx.fights.rules, ctx.fights.rows())
