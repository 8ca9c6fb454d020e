"""A fight as a story, and its journal: that story and the review, in Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from beastmind.analysis.review import Review
from beastmind.errors import printable
from beastmind.rules.live.hiding import without_mention
from beastmind.rules.text.menus import listed
from beastmind.table.players_view import seen_at_the_start
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.review_text import costliest, summary

SIGNATURE = "*Written down by beastmind.*"
SHORTEST_PARAGRAPH = 3  # sentences
# What some flavour of Markdown reads as markup, a link, maths or an emoji.
MARKUP = re.compile(
    r"[\\`*_\[\]#|~!$@{}^]|:(?! )|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=\d\d)[.)](?= |$)"
)


def as_text(text: str) -> str:
    """Escape the text, so that Markdown shows it literally and on one line."""
    # Not every flavour lets a backslash escape HTML.
    return escape(MARKUP.sub(r"\\\g<0>", printable(text).strip()), quote=False)


def markdown(title: str, sections: Iterable[tuple[str, Sequence[str]]]) -> str:
    """A section is a heading, which may be empty, and its paragraphs, all as plain text."""
    blocks = [f"# {as_text(title)}"]
    for heading, paragraphs in sections:
        blocks += [f"## {as_text(heading)}"] * bool(heading) + [*map(as_text, paragraphs)]
    return "\n\n".join([*blocks, SIGNATURE]) + "\n"


def _opening(fight: RecordedFight) -> str:
    sheets = seen_at_the_start(fight)
    party, foes = ([s.name for s in sheets if s.side == side] for side in ("party", "foes"))
    one = "s" * (len(party) == 1)
    deed = f"come{one} up against {listed(foes)}" if foes else f"sense{one} trouble"
    return f"{listed(party)} {deed}."


def story(fight: RecordedFight) -> list[str]:
    """A paragraph for each round. Rounds in which little happens share a paragraph."""
    rounds = [0, *(int(one.fights(fight.rules).first.round_number) for one in fight.history)]
    paragraphs = [[_opening(fight)]]
    for _, snapshots in groupby(zip(rounds, fight.history, strict=False), key=lambda pair: pair[0]):
        if len(paragraphs[-1]) >= SHORTEST_PARAGRAPH:
            paragraphs.append([])
        paragraphs[-1] += [sentence for _, snapshot in snapshots for sentence in snapshot.story]
    if fight.waiting != "over":
        paragraphs[-1].append("There the fight stands.")
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def journal(fight: RecordedFight, review: Review) -> str:
    names = fight.names
    mistakes = without_mention(
        costliest(review), names.hidden, fight.rules.name, fight.record, names
    )
    looking_back = [" ".join(summary(review)), *mistakes]
    sections = [("", story(fight)), *[("Looking back", looking_back)] * bool(review.attribution)]
    return markdown(fight.header.name, sections)
