"""A fight as a story, and that story in Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from beastmind.errors import printable
from beastmind.rules.text.menus import listed
from beastmind.table.recorded_fight import RecordedFight

SIGNATURE = "*Written down by beastmind.*"
SHORTEST_PARAGRAPH = 3  # sentences
# What some flavour of Markdown reads as markup, a link, maths or an emoji.
MARKUP = re.compile(
    r"[\\`*_\[\]#|~!$@{}^]|:(?! )|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=\d\d)[.)](?= |$)"
)


def as_text(text: str) -> str:
    """Markdown that shows just this, on one line."""
    # Not every flavour lets a backslash escape HTML.
    return escape(MARKUP.sub(r"\\\g<0>", printable(text).strip()), quote=False)


def markdown(title: str, chapters: Iterable[tuple[str, Sequence[str]]]) -> str:
    """A chapter is a heading, which may be empty, and its paragraphs. All of it is plain text."""
    blocks = [f"# {as_text(title)}"]
    for heading, paragraphs in chapters:
        blocks += [f"## {as_text(heading)}"] * bool(heading) + [*map(as_text, paragraphs)]
    return "\n\n".join([*blocks, SIGNATURE]) + "\n"


def _opening(table: RecordedFight) -> str:
    sheets = table.as_at(0).combatants()
    party, foes = ([s.name for s in sheets if s.side == side] for side in ("party", "foes"))
    return f"{listed(party)} {'comes' if len(party) == 1 else 'come'} up against {listed(foes)}."


def story(table: RecordedFight) -> list[str]:
    """Paragraphs of plain text: one for a round, or for a few in which little happens."""
    rounds = [0, *(int(moment.fights(table.rules).first.round_number) for moment in table.history)]
    paragraphs = [[_opening(table)]]
    for _, moments in groupby(zip(rounds, table.history, strict=False), key=lambda pair: pair[0]):
        if len(paragraphs[-1]) >= SHORTEST_PARAGRAPH:
            paragraphs.append([])
        paragraphs[-1] += [sentence for _, moment in moments for sentence in moment.story]
    if table.waiting != "over":
        paragraphs[-1].append("There the fight stands.")
    return [" ".join(sentences) for sentences in paragraphs if sentences]
