"""Downtime Activities at the GM's table. Training is kept with the stored party."""

import re
from collections.abc import Collection

from beastmind.errors import InputError
from beastmind.formats.matching import fold
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.typed import LineReader, matches
from beastmind.rules.adventuring import SUCCESS
from ..combat.beasts import is_pc, pair_of
from ..state import Beast
from ..text.names import STATS, ArcanaNames
from . import downtime, items
from .called_tests import (
    Context,
    in_combat,
    read_adventurer,
    read_extras,
    read_rating,
    read_stat,
    roll_tests,
    social_test,
)
from .exploration import Ability, Adventurer, adventurers_of, prepare_test
from .schema import DIFFICULTIES, tables


def _read_subject(words: LineReader, known: Collection[str], enders: Collection[str]) -> str:
    """A known name in any start of words, or else the GM's own words, up to one of `enders`."""

    def ends(word: str) -> bool:
        return word.casefold() in (*enders, "boost", "setback") or bool(re.match(r"[+-]?\d", word))

    length = next((at for at, word in enumerate(words.left) if at and ends(word)), len(words.left))
    if not (typed := " ".join(words.left[:length])):
        raise words.misuse()
    if len(typed) > MAX_NAME:
        raise InputError(f"a name is at most {MAX_NAME} characters.")
    if len(found := matches(typed, known)) > 1:
        raise InputError(f'"{typed}" could be {" or ".join(found)}.')
    del words.left[:length]
    return found[0] if found else typed


def _earned(one: Adventurer, ability: str, rank: int) -> str:
    return f"{one.name}'s {ability} rises to rank {rank}. Write that on the sheet."


def practice_lines(names: ArcanaNames, beast: Beast) -> list[str]:
    """The pair's training that their sheets do not show yet."""
    lines = []
    for one in adventurers_of(names, beast):
        for key, (rank, done) in names.beast(beast.slot).practice.items():
            ability = key.partition(": ")[2]
            has = max((own.rank for own in one.has([ability])), default=0)
            if key == _key(one, ability) and has < rank:
                is_earned = done >= downtime.successes_for(rank)
                toward = f"{one.name}'s {downtime.progress_line(ability, rank, done)}"
                lines.append(_earned(one, ability, rank) if is_earned else toward)
    return lines


def _key(one: Adventurer, ability: str) -> str:
    """Not by name, so that training outlasts a new spelling."""
    return f"{'binder' if one.is_binder else 'beast'}: {ability}"


def _train(ctx: Context, words: LineReader, one: Adventurer) -> None:
    practice = ctx.names.beast(one.who).practice
    begun = [key.partition(": ")[2] for key in practice if key.startswith(_key(one, ""))]
    listed = tables()["talents"] if one.is_binder else tables()["qualities"]
    abilities = {name: Ability(name, 0, ()) for name in [*listed, *begun]}
    abilities |= {ability.name: ability for ability in downtime.trainable(one)}
    abilities |= {ability.name: ability for ability in one.abilities}
    name = _read_subject(words, abilities, STATS)
    ability = abilities.get(name, Ability(name, 0, ()))
    if words.peek(STATS)[0]:
        stat = read_stat(words)
    elif ability.applies_to or fold(name) in map(fold, listed):
        stat = downtime.stat_of(ability)
    else:
        raise InputError(f"say which stat trains it, as in: train {name} technique")
    rank, done = practice.get(_key(one, name), (0, 0))
    if rank <= ability.rank:
        rank, done = ability.rank + 1, 0
    elif done >= downtime.successes_for(rank):
        raise InputError(f"{_earned(one, name, rank)} The next rank can then be trained.")
    highest = tables()["house_rules"]["highest_rank"]
    relevant, modifiers = read_extras(words, one)
    test = prepare_test(one, stat, downtime.TRAINING_DIFFICULTY, (name, *relevant), modifiers)
    ctx.public.append(f"{one.name} trains {name}.")
    if roll_tests(ctx, test) == [SUCCESS]:
        done += 1
        practice[_key(one, name)] = [rank, done]
    is_earned = done >= downtime.successes_for(rank)
    told = _earned(one, name, rank) if is_earned else downtime.progress_line(name, rank, done)
    ctx.public.append(f"  {told}")
    ctx.remark(rank > highest, f"training stops at rank {highest}")


def _craft(ctx: Context, words: LineReader, one: Adventurer) -> None:
    """Anything can be made or repaired, but only an item that the rules know joins the pack."""
    beast = pair_of(ctx.fight, one.who)
    known = items.obtainable(ctx.names, beast)
    name = _read_subject(words, known, DIFFICULTIES)
    usual = items.difficulty_of(known[name]) if name in known else None
    if usual and not words.peek([*DIFFICULTIES, *map(str, DIFFICULTIES.values())])[0]:
        difficulty = usual
    elif not words:
        raise InputError(f"say how hard it is, as in: craft {name} hard")
    else:
        difficulty = read_rating(words, DIFFICULTIES, "Difficulty")
    relevant, modifiers = read_extras(words, one)
    relevant += downtime.CRAFTING_TALENTS
    ctx.public.append(f"{one.name} works on: {name}.")
    test = prepare_test(one, "technique", difficulty, relevant, modifiers)
    if roll_tests(ctx, test) == [SUCCESS] and name in known:
        count = items.count_of(beast, known[name]) + 1
        ctx.public.append(f"  {items.stock(ctx.names, beast, known[name], count)}")


def _socialize(ctx: Context, words: LineReader, one: Adventurer) -> None:
    test = social_test(ctx, words, one)
    ctx.public.append(f"{one.name} socializes.")
    roll_tests(ctx, test)


def _reconnect(ctx: Context, _: LineReader, one: Adventurer) -> None:
    pair = adventurers_of(ctx.names, pair_of(ctx.fight, one.who))
    if len(pair) == 1:
        raise InputError(f"{one.name} has no partner to Reconnect with.")
    ctx.names.beast(one.who).reconnected = True
    both = " and ".join(partner.name for partner in pair)
    ctx.public.append(f"{both} Reconnect. {downtime.AFTER_RECONNECTING}")


def _explore(ctx: Context, _: LineReader, one: Adventurer) -> None:
    ctx.names.scouted = True
    ctx.public.append(f"{one.name} explores. {downtime.AFTER_SCOUTING}")


ACTIVITIES = {
    "train": _train,
    "craft": _craft,
    "repair": _craft,
    "socialize": _socialize,
    "reconnect": _reconnect,
    "explore": _explore,
}


def take_downtime(ctx: Context, words: LineReader) -> None:
    one = read_adventurer(ctx, words)
    if not is_pc(pair_of(ctx.fight, one.who)):
        raise InputError(f"downtime is for the party, and {one.name} is not in it.")
    activity = _socialize if words.takes("socialise") else words.one_of(ACTIVITIES, "activity")
    activity(ctx, words, one)
    ctx.remark(in_combat(ctx), "downtime is for between adventures")
    ctx.names.missed = None
