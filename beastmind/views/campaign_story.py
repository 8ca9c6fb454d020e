"""A campaign as a story, scene by scene with its fights, in Markdown or HTML."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from beastmind.adventures.transitions import DICE, STORY, TITLE
from beastmind.analysis.review import Review
from beastmind.table.adventure_log import AdventureLog
from beastmind.table.campaign import Campaign
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.views.journal import markdown, story
from beastmind.views.page import whole_page
from beastmind.views.review_page import chart
from beastmind.views.review_text import costliest, summary


class SceneStory(NamedTuple):
    title: str
    parts: list[str | RecordedFight]  # paragraphs of plain text, and fights


def _scenes(
    campaign: Campaign, log: AdventureLog, saves: dict[RecordedFight, Path]
) -> list[SceneStory]:
    """The adventure's own prose gets paragraphs to itself, and the party's doings run together."""
    scenes, runs_on = list[SceneStory](), False
    for step in log.steps:
        for kind, text in step.said:
            if kind == TITLE:
                scenes.append(SceneStory(text, []))
            elif kind == DICE or not scenes:
                continue
            elif kind == STORY:
                scenes[-1].parts.append(text)
            else:
                earlier = f"{scenes[-1].parts.pop()} " if runs_on else ""
                scenes[-1].parts.append(f"{earlier}{text.rstrip('.')}.")
            runs_on = kind not in (TITLE, STORY)
        if scenes and (path := campaign.fight_path(step)):
            scenes[-1].parts.append(fight := RecordedFight.resume(FightSave(path, read_only=True)))
            saves[fight] = path
            runs_on = False
    return scenes


class CampaignStory:
    """A fight that is added to `reviews` is followed by its review."""

    def __init__(self, campaign: Campaign) -> None:
        self.name = campaign.name
        self.saves: dict[RecordedFight, Path] = {}
        self.scenes = {log: _scenes(campaign, log, self.saves) for log in campaign.logs}
        self.reviews: dict[RecordedFight, Review] = {}

    def paragraphs(self, part: str | RecordedFight) -> Iterator[str]:
        yield from [part] if isinstance(part, str) else story(part)
        review = None if isinstance(part, str) else self.reviews.get(part)
        if review and (sentences := [*summary(review), *costliest(review)]):
            yield f"Looking back: {' '.join(sentences)}"

    def markdown(self) -> str:
        sections = []
        for log, scenes in self.scenes.items():
            for number, (title, parts) in enumerate(scene for scene in scenes if scene.parts):
                paragraphs = [text for part in parts for text in self.paragraphs(part)]
                sections.append((title if number else f"{log.name}: {title}", paragraphs))
        return markdown(self.name, sections)

    def html(self) -> str:
        charts = {fight: chart(review) for fight, review in self.reviews.items()}
        return whole_page("campaign_page.html", self.name, story=self, charts=charts)
