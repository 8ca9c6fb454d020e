"""The `weather` ruling: environmental factors that come and go in mid-fight."""

from beastmind.errors import InputError
from beastmind.formats.matching import by_word, spelt_as, word
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.typed import LineReader, matches
from beastmind.jit.bitsets import has_bit
from beastmind.rules.core import Side
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.text.menus import listed
from ..combat.critical_moves import THRESHOLDS
from ..state import FIRST_EVENT, Beast, RollKind
from ..text.names import ArcanaNames, FactorRolls

Context = RulingContext[ArcanaNames, Beast]

MOST_AT_ONCE = 8  # Boosts or Setbacks on one kind of roll
FROM_THE_START = "0"  # the key in `names.factors` of those that the scene lists as in play
LIFTED = ""  # in place of that key. Its name alone brings a lifted factor back as it was
MODES = {"boost": 1, "setback": -1}
ROLLS = {name: [kind] for name, kind in by_word(RollKind).items()} | {
    "attacks": [RollKind.MELEE, RollKind.RANGED],
    "attack": [RollKind.MELEE, RollKind.RANGED],
    "dodges": [RollKind.DODGE],
    "test": [RollKind.TESTS],
    "all": [*RollKind],
}
SIDES = by_word(Side)
FILLERS = ("on", "for", "to", "the", "and")


def _keys_in_play(ctx: Context) -> list[str]:
    """The keys in `names.factors` of the factors that have taken effect."""
    events = ctx.fight.events
    happened = (FIRST_EVENT + at for at in range(events.count) if not has_bit(events.pending, at))
    return [FROM_THE_START, *map(str, (*THRESHOLDS[: ctx.fight.thresholds_fired], *happened))]


def _in_play(ctx: Context) -> list[FactorRolls]:
    return [factor for factor in ctx.names.environment if factor.since in _keys_in_play(ctx)]


def _describe(name: str, rolls: list[list[int]]) -> str:
    kinds, sides = sorted({roll[1] for roll in rolls}), {roll[0] for roll in rolls}
    what = "every roll" if kinds == [*RollKind] else listed([word(RollKind(k)) for k in kinds])
    whom = "everyone" if len(sides) > 1 else f"the {word(Side(sides.pop()))}"
    return f"{name}: {'Boost' if rolls[0][2] > 0 else 'Setback'} on {what}, for {whom}."


def _shift(ctx: Context, rolls: list[list[int]], sign: int) -> None:
    for side, kind, boosts in rolls:
        environment = ctx.fight.teams[side].environment
        environment[kind] += sign * boosts
        if sign > 0 and abs(environment[kind]) > MOST_AT_ONCE:
            raise InputError(f"a roll takes at most {MOST_AT_ONCE} environmental factors.")


def _lift(ctx: Context, name: str) -> None:
    if not (named := [factor for factor in _in_play(ctx) if factor.name == name]):
        # A save of 0.1.0 holds only their sum.
        raise InputError(f"this save cannot tell {name} from the rest. `weather off` ends all.")
    for factor in named:
        _shift(ctx, factor.rolls, -1)
        ctx.names.factors[factor.since].remove(name)
        factor.since = LIFTED


def _clear(ctx: Context) -> None:
    for factor in _in_play(ctx):
        factor.since = LIFTED
    for key in _keys_in_play(ctx):
        ctx.names.factors[key] = []
    for team in ctx.fight.teams:
        team.environment[:] = 0
    ctx.public.append("No environmental factor is in play now.")


def _read_rolls(words: LineReader) -> list[list[int]]:
    """Unless the line says otherwise, a Setback on every roll of both sides."""
    boosts, kinds, sides = -1, set[RollKind](), set[Side]()
    while words:
        if any(map(words.takes, FILLERS)):
            continue
        typed = words.left[0].casefold()
        options = {name: name for name in (*MODES, *SIDES, *ROLLS)}
        typed = words.left.pop(0).casefold() if typed in options else words.one_of(options, "word")
        boosts = MODES.get(typed, boosts)
        kinds.update(ROLLS.get(typed, ()))
        sides.update([SIDES[typed]] if typed in SIDES else ())
    return [
        [int(side), int(kind), boosts]
        for side in sorted(sides or Side)
        for kind in sorted(kinds or RollKind)
    ]


def rule_weather(ctx: Context, words: LineReader) -> None:
    names = ctx.names
    present = [name for key in _keys_in_play(ctx) for name in names.factors.get(key, [])]
    words.left = " ".join(words.left).replace(",", " ").replace(":", " ").split()
    if not words:
        lines = [_describe(factor.name, factor.rolls) for factor in _in_play(ctx)]
        ctx.said += lines or present or ["No environmental factor is in play."]
        return
    if len(words.left) == 1 and (words.takes("off") or words.takes("clear")):
        _clear(ctx)
        return
    lifted, enders = words.takes("no"), (*MODES, *SIDES, *ROLLS, "off")
    ends = (at for at, typed in enumerate(words.left) if typed.casefold() in enders)
    length = next(ends, len(words.left))
    while length and words.left[length - 1].casefold() in FILLERS:
        length -= 1
    name, words.left = " ".join(words.left[:length]), words.left[length:]
    if not name or len(name) > MAX_NAME:
        raise words.misuse()
    if lifted or words.takes("off"):
        found = matches(name, dict.fromkeys(present))
        if len(found) != 1:
            raise InputError(f"name one that is in play: {', '.join(present) or 'there is none'}.")
        _lift(ctx, found[0])
        ctx.public.append(f"{found[0]} is no longer in play.")
        return
    known = {factor.name: factor.rolls for factor in names.environment}
    name = next(iter(spelt_as(name, [*present, *known])), name[0].upper() + name[1:])
    rolls = known[name] if name in known and not words else _read_rolls(words)
    if name in present:
        _lift(ctx, name)
    _shift(ctx, rolls, 1)
    names.environment.append(FactorRolls(name, FROM_THE_START, rolls))
    names.factors.setdefault(FROM_THE_START, []).append(name)
    ctx.public.append(_describe(name, rolls))
