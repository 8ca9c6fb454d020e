"""Answers to `?` at a prompt: the keys, a rule from the glossary, or a combatant's sheet."""

import re
from collections.abc import Sequence

from beastmind.formats.typed import matches
from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import CombatantView
from beastmind.table.menu_reader import read_menu


def topic_in(typed: str) -> str | None:
    """What a line such as `? cover` or `help` asks about. None if it is not such a line."""
    asked = re.fullmatch(r"(?:\?|help\b)\s*(.*)", typed, re.IGNORECASE)
    return asked[1] if asked else None


def _about(sheet: CombatantView, for_gm: bool) -> list[str]:
    return [*sheet.about, *(sheet.prose if for_gm or sheet.side == "party" else ())]


def _from_the_fight(topic: str, fight: LiveFight, for_gm: bool) -> dict[str, list[str]]:
    """The lines that define the topic, as `Burning: ...` does, or else those that mention it."""
    lines = [*fight.narrator.scene(fight.record), *fight.names.prose * for_gm]
    lines += [line for sheet in fight.combatants() for line in _about(sheet, for_gm)]
    words: dict[str, list[str]] = {}
    for line in dict.fromkeys(lines):
        if defined := re.match(r"([^:.]{1,60}): ", line):
            words.setdefault(defined[1], []).append(line)
    if matches(topic, words):
        return words
    mention = re.compile(rf"\b{re.escape(topic)}\b", re.IGNORECASE)
    mentions = [*filter(mention.search, dict.fromkeys(lines))]
    return {topic: mentions} if mentions else {}


def explain(
    rules: Game, topic: str, keys: Sequence[str], fight: LiveFight | None, *, for_gm: bool = False
) -> list[str]:
    """With no topic, the keys and a list of topics. Only a GM reads the prose about a foe."""
    glossary = rules.glossary()
    sheets: list[CombatantView] = fight.combatants() if fight else []
    if topic:
        topics = {
            word.strip(): [text] for words, text in glossary.items() for word in words.split(",")
        }
        topics |= {sheet.name: _about(sheet, for_gm) for sheet in sheets}
        if fight and not matches(topic, topics):
            topics = _from_the_fight(topic, fight, for_gm) or topics
        lines = read_menu(topic, {}, topics, what="rule or name")
    else:
        lines = [*keys, *(fight.narrator.scene(fight.record) if fight else ())]
        lines += fight.names.prose if fight and for_gm else []
        lines.append(f"{'? NAME shows a sheet. ' if sheets else ''}? WORD explains a rule:")
        lines.append(", ".join(words.split(",")[0] for words in glossary))
    return [f"  {line}" for line in lines]
