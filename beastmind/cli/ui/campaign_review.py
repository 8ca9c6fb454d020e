"""`beastmind review` of a campaign. All of it is told, and its latest adventure's fights judged."""

from pathlib import Path

from beastmind.analysis.review import Review
from beastmind.cli.ui.debrief import reviewed, show_review, write_down
from beastmind.cli.ui.screen import Screen
from beastmind.table.adventure_log import INTERLUDE, AdventureLog
from beastmind.table.campaign import Campaign
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.chronicle import Passage, passages
from beastmind.views.journal import markdown, story
from beastmind.views.page import tagged, whole_page
from beastmind.views.review_page import GENERATOR, STYLE, chart
from beastmind.views.review_text import costliest, result_of, summary

Reviews = dict[RecordedFight, Review]
Told = list[tuple[AdventureLog, list[Passage]]]
HEADINGS = "h2 { font-size: 1.5rem; border-bottom: 1px solid } h3 { font-size: 1.1rem }"


def _paragraphs(part: str | RecordedFight, reviews: Reviews) -> list[str]:
    if isinstance(part, str):
        return [part]
    review = reviews.get(part)
    looking_back = " ".join([*summary(review), *costliest(review)]) if review else ""
    return story(part) + [f"Looking back: {looking_back}"] * bool(looking_back)


def _journal(name: str, told: Told, reviews: Reviews) -> str:
    sections = []
    for chapter, scenes in told:
        for number, (title, parts) in enumerate(scene for scene in scenes if scene.parts):
            paragraphs = [text for part in parts for text in _paragraphs(part, reviews)]
            sections.append((title if number else f"{chapter.name}: {title}", paragraphs))
    return markdown(name, sections)


def _page(name: str, told: Told, reviews: Reviews) -> str:
    blocks = []
    for chapter, scenes in told:
        blocks.append(tagged("h2", chapter.name))
        for title, parts in scenes:
            blocks += [tagged("h3", title)] * bool(parts)
            for part in parts:
                blocks += [tagged("p", text) for text in _paragraphs(part, reviews)]
                if isinstance(part, RecordedFight) and part in reviews:
                    blocks.append(chart(reviews[part], "h4"))
    return whole_page(name, GENERATOR, "\n".join(blocks), STYLE + HEADINGS)


def review_campaign(path: Path, html: Path | None, markdown: Path | None) -> None:
    screen, reviews = Screen(plain=True), Reviews()
    campaign = Campaign.resume(path, read_only=True)
    told = [(chapter, list(passages(campaign, chapter))) for chapter in campaign.logs]
    adventures = [(chapter, scenes) for chapter, scenes in told if chapter.kind != INTERLUDE]
    for chapter, scenes in adventures:
        screen.say(chapter.result)
        screen.say(f"  {', '.join(scene.title for scene in scenes)}.")
    for table in (part for scene in adventures[-1][1] for part in scene.parts):
        if isinstance(table, RecordedFight):
            screen.say()
            screen.say(result_of(table))
            reviews[table] = reviewed(table)
            show_review(screen, reviews[table])
    for file, write in ((html, _page), (markdown, _journal)):
        if file:
            write_down(screen, file, write(campaign.name, told, reviews))
