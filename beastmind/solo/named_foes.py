"""Foes that a player names, as in "Bog Hag, tough, tactical" or "2 Leech, minor"."""

import itertools
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from beastmind.agents.roster import DEFAULT_LEVEL
from beastmind.analysis.simulation import TIERS, band_of, tier_of
from beastmind.errors import InputError, printable
from beastmind.formats.atomic import write_whole
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, match_option, misspelling_of, word
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.core import MAX_COMBATANTS, Behavior
from beastmind.rules.encounters import games_for
from beastmind.rules.fitting import Draft
from beastmind.rules.game import Encounter, Game
from beastmind.rules.labels import count_and_name
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.sources import data_folder
from beastmind.rules.sheets.standalone import standing_alone
from beastmind.rules.text.menus import listed
from beastmind.solo.content import shared, solo_content
from beastmind.solo.fitting import THE_ONLY_ONE, Fitter, Player

USUAL_TIER = "standard"
PROBE, CONFIRMATION = 160, 400  # fights
PLURALS = ((r"ies$", "y"), (r"lves$", "lf"), (r"(ch|sh|x|ss)es$", r"\1"), (r"([^su])s$", r"\1"))


class NamedFoe(NamedTuple):
    number: int | None
    name: str
    is_known: bool  # to a bestiary
    tier: str | None
    keys: Draft  # such as its behaviour


class NamedFight(NamedTuple):
    draft: Draft
    encounter: Encounter
    drafted: list[Draft]  # the sheets that were made up
    remarks: list[str]


def foes_in(line: str) -> list[str]:
    """On one line, semicolons stand between the kinds of foe."""
    if not (foes := [one.strip() for one in line.split(";") if one.strip()]):
        raise InputError('name a foe, as in "Bog Hag, tough, tactical".')
    return foes


def _traits(rules: Game, words: Sequence[str]) -> Draft:
    """Each word's key and value, with "tier" among the keys."""
    traits = solo_content(rules).get("traits", {})
    kinds = {"tier": [*TIERS], "behavior": [*map(word, Behavior)][1:], **traits.get("words", {})}
    key_of = {one: key for key, options in kinds.items() for one in options}
    found: Draft = {}
    for typed in words:
        numbered = re.fullmatch(r"([a-z]+) ?([0-9]{1,9})", typed.lower())
        value: str | int
        if numbered and (bounds := traits.get("numbers", {}).get(key := numbered[1])):
            if not bounds[0] <= (value := int(numbered[2])) <= bounds[1]:
                raise InputError(f"a foe's {key} is from {bounds[0]} to {bounds[1]}.")
        else:
            hints = [f"{key} N" for key in traits.get("numbers", {})]
            value = match_option(typed, [*key_of, *hints], "kind of foe")
            if not (key := key_of.get(value, "")):
                raise InputError(f"{value.split()[0]} takes a number.")
        if found.setdefault(key, value) != value:
            raise InputError(f"a foe has one {key}, not both {found[key]} and {value}.")
    return found


def _singular(name: str) -> str:
    return next((re.sub(*rule, name) for rule in PLURALS if re.search(rule[0], name)), name)


def _known_name(
    rules: Game, bestiary: Bestiary, typed: str
) -> tuple[int | None, str, list[str], bool]:
    """A count, a name, the words after it, and whether a bestiary has it. It may hold commas."""
    shape, parts = (
        rules.builder.sheet_types[-1],
        [one.strip() for one in printable(typed).split(",")],
    )
    for end in range(min(len(parts), 4), 0, -1):
        count, name = count_and_name(
            ", ".join(parts[:end]), lambda one: bestiary.lookup.find(one, shape)
        )
        name = (
            _singular(name) if (count or 0) > 1 and not bestiary.lookup.find(name, shape) else name
        )
        if found := bestiary.lookup.find(name, shape):
            return count, found if isinstance(found, str) else found.entry.name, parts[end:], True
    return count, name.title() if name.islower() else name, parts[1:], False


def read_foe(rules: Game, bestiary: Bestiary, typed: str) -> NamedFoe:
    count, name, words, is_known = _known_name(rules, bestiary, typed)
    if count is not None and not 1 <= count < MAX_COMBATANTS:
        raise InputError(f"the count of a foe is from 1 to {MAX_COMBATANTS - 1}, not {count}.")
    if not fold(name) or len(name) > MAX_NAME - len(" 99"):
        raise InputError('a foe needs a short name, as in "Bog Hag, tough, tactical".')
    if not is_known and "drafts" not in solo_content(rules):
        bestiary.find(name, rules.builder.sheet_types[-1])  # raises, with the nearest name
    keys = _traits(rules, [*filter(None, words)])
    return NamedFoe(count, name, is_known, keys.pop("tier", None), keys)


def game_for(typed: Sequence[str], system: str | None, bestiaries: Sequence[Path]) -> Game:
    """The first game that has the most of these names."""

    def known(rules: Game) -> int:
        bestiary = rules.bestiary(None, *bestiaries)
        return sum(_known_name(rules, bestiary, one)[-1] for one in typed)

    best: list[tuple[int, Game]] = []
    for rules in games_for(system, bestiaries):
        best.append((known(rules), rules))
        if best[-1][0] == len(typed):
            break
    return max(best, key=lambda one: one[0])[1]


def _drafted(player: Player, foe: NamedFoe) -> Draft:
    words = {_singular(one) for one in re.findall(r"\w+", foe.name.lower())}
    suggested = (name for name, cues in shared("temperaments").items() if words & {*cues})
    behavior = foe.keys.get("behavior") or next(suggested, "aggressive")
    sheet = solo_content(player.rules)["drafts"][behavior]
    return {"name": foe.name, **sheet, **player.rank_for(sheet), "behavior": behavior, **foe.keys}


def _fitted(fitter: Fitter, draft: Draft, tiers: dict[int, str]) -> Draft:
    """The whole fight gets the hardest tier that is named. A lesser group only gets weaker."""

    def is_too_hard(foes: list[Draft], tier: str) -> bool:
        return fitter.measure(fitter.read(draft | {"foes": foes}), PROBE).wins < aims[tier]

    def fit(foes: list[Draft], tier: str, among: Iterable[int]) -> list[Draft]:
        fitted = fitter.fit(draft | {"foes": foes}, aims[tier], among, THE_ONLY_ONE)
        return list(fitted.draft["foes"])

    aims, foes = {tier: sum(band_of(tier)) / 2 for tier in TIERS}, [*draft["foes"]]
    hardest = max(tiers.values(), key=[*TIERS].index)
    for at, tier in tiers.items():
        if tier != hardest and is_too_hard([foes[at]], tier):
            (foes[at],) = fit([foes[at]], tier, [0])
    if is_too_hard(foes, hardest):
        foes = fit(foes, hardest, tiers)
    elif hardest != "minor":
        foes = fit(foes, hardest, [at for at in tiers if tiers[at] == hardest])
    return draft | {"foes": foes}


def named_fight(
    player: Player, typed: Sequence[str], paths: Sequence[Path | str], seed: int
) -> NamedFight:
    """A bestiary's sheet is taken as it is, unless it has a tier. Any other name is drafted."""
    rules, shape = player.rules, player.rules.builder.sheet_types[-1]
    if len(typed) >= MAX_COMBATANTS:
        raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants.")
    bestiary = rules.bestiary(Document(player.keys), *paths)
    with bestiary.in_force():
        wanted = [read_foe(rules, bestiary, one) for one in typed]
        foes = [
            (
                standing_alone(bestiary, shape, one.name) | one.keys
                if one.is_known
                else _drafted(player, one)
            )
            | ({"count": one.number} if one.number else {})
            for one in wanted
        ]
    is_written_out = any(
        one.is_known and "based_on" not in foe for one, foe in zip(wanted, foes, strict=True)
    )
    sources = [*(bestiary.borrowed() if is_written_out else ()), *map(os.path.abspath, paths)]
    title = listed([*dict.fromkeys(one.name for one in wanted)])
    draft: Draft = {"name": f"Against {title}"[:MAX_NAME], "foes": foes} | (
        {"bestiary": sources} if sources else {}
    )
    player.against(draft)  # refuses too many, before any is fitted
    tiers = {
        at: one.tier or USUAL_TIER for at, one in enumerate(wanted) if one.tier or not one.is_known
    }
    fitter, remarks = Fitter(player, DEFAULT_LEVEL, DEFAULT_LEVEL, seed), []
    encounter = player.against(draft := _fitted(fitter, draft, tiers) if tiers else draft)
    for name in (one.name for one in wanted if not one.is_known):
        near = misspelling_of(name, bestiary.lookup.names(shape))
        remarks.append(f"{name} is made up for you." + f" The bestiary has {near}." * bool(near))
    remarks += [f"Skipped: {error}" for error in bestiary.skipped()[: bool(remarks)]]
    if tiers:
        casual = fitter.measure(encounter, CONFIRMATION)
        remarks.append(f"As fitted, this is {tier_of(casual.wins)}: casual play wins {casual}.")
    drafted = [foe for one, foe in zip(wanted, draft["foes"], strict=True) if not one.is_known]
    return NamedFight(draft, encounter, drafted, remarks)


def keep_foe(rules: Game, sheet: Draft) -> str:
    """Write a drafted sheet into the player's own bestiary. Returns what to tell them."""
    name = sheet["name"]
    if rules.bestiary().lookup.find(name, rules.builder.sheet_types[-1]):
        return f"Your bestiary has {name} already."
    stem = "".join(filter(str.isalnum, fold(name)))[:30] or "foe"
    paths = (data_folder() / f"{stem}-{number}.yaml" for number in itertools.count(1))
    path = next(one for one in paths if not one.exists())
    own = {key: value for key, value in sheet.items() if key != "count"}
    write_whole(path, as_yaml({"system": rules.name, **own}, block=True).encode())
    return f"{name} is in your bestiary now: {path}"
