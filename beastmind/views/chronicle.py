"""A campaign as a story: its scenes, with their fights."""

from collections.abc import Iterator
from typing import NamedTuple

from beastmind.adventures.journey import DICE, STORY, TITLE
from beastmind.table.adventure_log import AdventureLog
from beastmind.table.campaign import Campaign
from beastmind.table.fight_saves import FightSave
from beastmind.table.recorded_fight import RecordedFight


class Passage(NamedTuple):
    """One scene. Each of its parts is a paragraph of plain text, or a fight."""

    title: str
    parts: list[str | RecordedFight]


def passages(campaign: Campaign, chapter: AdventureLog) -> Iterator[Passage]:
    """The adventure's own prose stands apart, and what the party did runs together."""
    passage, runs_on = None, False
    for page in chapter.steps:
        for kind, text in page.said:
            if kind == TITLE:
                yield from filter(None, [passage])
                passage, runs_on = Passage(text, []), False
            elif passage and kind != DICE:
                text = text if kind == STORY else f"{text.rstrip('.')}."
                earlier = f"{passage.parts.pop()} " if runs_on and kind != STORY else ""
                passage.parts.append(earlier + text)
                runs_on = kind != STORY
        if passage and (path := campaign.fight_path(page)):
            passage.parts.append(RecordedFight.resume(FightSave(path, read_only=True)))
            runs_on = False
    yield from filter(None, [passage])
