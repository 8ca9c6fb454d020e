"""Looking back: a fight's replay beside its winning chance, and a campaign's story."""

from bisect import bisect_right
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from beastmind.analysis.review import Review, review_of
from beastmind.rules.live.fight import LiveFight
from beastmind.table.campaign import Campaign
from beastmind.table.library import find_saved, name_of
from beastmind.table.opening import open_from_step
from beastmind.table.puzzles import note_mistakes
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import CAMPAIGN_FILE, FightSave
from beastmind.views.board import board_of
from beastmind.views.campaign_story import CampaignStory
from beastmind.views.journal import journal, story
from beastmind.views.log_lines import log_line
from beastmind.views.review_page import chart
from beastmind.views.review_text import summary
from beastmind.web.host import NO_REVIEW
from beastmind.web.jobs import Job
from beastmind.web.routes.game import Act
from beastmind.web.site import Done, ThisSite, draw

MOST_PARAGRAPHS, MOST_LINES, MOST_ADVENTURES = 60, 120, 3
router = APIRouter(prefix="/review")


class Replay(NamedTuple):
    fight: RecordedFight
    stops: list[int]  # the index in the history at which each turn begins, and the last one
    story: list[str]


class PlayOn(Act):
    at: int


@lru_cache(maxsize=4)
def _replay(path: Path, _size: int) -> Replay:
    fight = RecordedFight.resume(FightSave(path, read_only=True))
    turns = dict[object, int]()
    for at, snapshot in enumerate(fight.history):
        record = snapshot.fights(fight.rules).first
        if record.decisions and not snapshot.pending:
            turns.setdefault((int(record.turns), int(record.winner)), at)
    last = len(fight.history) - 1
    stops = sorted({*turns.values()})
    stops = [*stops[:-1], last] if fight.winner else sorted({*stops, last})
    return Replay(fight, stops, story(fight))


def _reviewed(fight: RecordedFight, name: str, job: Job[Review]) -> Review:
    note_mistakes(fight, name, review := review_of(fight, job.advance))
    return review


def _story_page(path: Path) -> HTMLResponse:
    told = CampaignStory(Campaign.resume(path, read_only=True))
    latest = [*told.scenes][-MOST_ADVENTURES:]
    saves = {fight: name_of(save) for fight, save in told.saves.items()}
    return draw("story.html", "", story=told, latest=latest, saves=saves, name=name_of(path))


@router.get("/{name}")
def review_page(site: ThisSite, name: str, at: int = 0, pick: str = "") -> HTMLResponse:
    version, path = site.changes.version, find_saved(name)
    if path.name == CAMPAIGN_FILE:
        return _story_page(path)
    fight, stops, told = _replay(path, size := path.stat().st_size)
    job = site.job(f"review {name}", size, "Looking back", partial(_reviewed, fight, path.stem))
    number = max(0, bisect_right(stops, at) - 1)
    at, since = stops[number], stops[number - 1] + 1 if number else 0
    then = LiveFight(fight.rules, fight.history[: at + 1])
    drawn = job.result and chart(job.result)
    return draw(
        "review.html",
        version,
        step=site.host.shown[0],
        name=name,
        title=fight.header.name,
        winner=fight.winner,
        job=job,
        stops=stops,
        number=number,
        view={"at": at, "pick": pick},
        board=board_of(then, since),
        log=[log_line(line, is_new=True) for step in then.history[since:] for line in step.said][
            -MOST_LINES:
        ],
        can_play_on=then.waiting != "over" and not fight.settings.get("no_fight"),
        chart=drawn,
        summary=summary(job.result) if job.result else [],
        story=told[:MOST_PARAGRAPHS],
        is_cut=len(told) > MOST_PARAGRAPHS,
    )


@router.get("/{name}/journal.md")
def journal_file(site: ThisSite, name: str) -> Response:
    """With the review, if that has been worked out."""
    path = find_saved(name)
    if path.name == CAMPAIGN_FILE:
        text = CampaignStory(Campaign.resume(path, read_only=True)).markdown()
    else:
        size, job = site.jobs.get(f"review {name}", (None, None))
        review = job.result if job and size == path.stat().st_size else None
        text = journal(_replay(path, path.stat().st_size).fight, review or NO_REVIEW)
    headers = {"Content-Disposition": "attachment"}
    return Response(text, media_type="text/markdown", headers=headers)


@router.post("/{name}/play")
def play_on(site: ThisSite, name: str, sent: PlayOn) -> Done:
    site.host.open(sent.step, partial(open_from_step, find_saved(name), sent.at))
    return Done(go="/game")


@router.post("/{name}/cancel")
def cancel(site: ThisSite, name: str) -> Done:
    site.cancel(f"review {name}")
    return Done()


@router.post("/{name}/again")
def again(site: ThisSite, name: str) -> Done:
    site.drop(f"review {name}")
    return Done()
