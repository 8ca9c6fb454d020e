"""`beastmind review`."""

from contextlib import closing
from pathlib import Path

from beastmind.analysis.review import Review
from beastmind.cli.ui.reviewing import FILE_KIND, review_with_progress, show_review, write_review
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.formats.written import check_free
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import (
    CAMPAIGN_FILE,
    GM,
    PLAY,
    FightSave,
    campaign_path,
    campaigns_by_time,
    saves_by_time,
)
from beastmind.views.journal import journal
from beastmind.views.review_page import review_page

RESULTS = {"party": "won", "foes": "lost", "standoff": "a stand-off", None: "unfinished"}


def _latest() -> Path:
    times = saves_by_time(PLAY, "*") | saves_by_time(GM, "*") | campaigns_by_time()
    if not times:
        raise InputError("there is no fight to review yet. `beastmind play` starts one.")
    return max(times, key=times.__getitem__)


def _show(screen: Screen, fight: RecordedFight) -> Review:
    screen.say(f"{fight.header.name}: {RESULTS[fight.winner]}.")
    show_review(screen, result := review_with_progress(fight))
    return result


def _review_campaign(screen: Screen, path: Path, html: Path | None, markdown: Path | None) -> None:
    """Tell all of the story, but review only the fights of the latest adventure."""
    from beastmind.table.adventure_log import INTERLUDE  # a fight's review needs none of these
    from beastmind.table.campaign import Campaign
    from beastmind.views.campaign_story import CampaignStory

    story = CampaignStory(Campaign.resume(path, read_only=True))
    adventures = [log for log in story.scenes if log.kind != INTERLUDE]
    for log in adventures:
        screen.say(log.result)
        screen.say(f"  {', '.join(scene.title for scene in story.scenes[log])}.")
    for part in (part for scene in story.scenes[adventures[-1]] for part in scene.parts):
        if isinstance(part, RecordedFight):
            screen.say()
            story.reviews[part] = _show(screen, part)
    for file, render in ((html, story.html), (markdown, story.markdown)):
        if file:
            write_review(screen, file, render())


def _retry(fight: RecordedFight, index: int) -> None:
    """Play on in a new save, so that the first try stays on record."""
    from beastmind.cli.commands.play import play

    with closing(FightSave.create(PLAY)) as save:
        fight.retried(index, None, save)
    play(str(save.path))


def review(source: Path | None, html: Path | None, markdown: Path | None, retry: bool) -> None:
    if html and markdown and html.resolve() == markdown.resolve():
        raise InputError("--html and --markdown need a file each.")
    for wanted in filter(None, (html, markdown)):
        check_free(wanted, FILE_KIND)
    path = source or _latest()
    if not path.is_file() and not (path := campaign_path(str(source))).is_file():
        raise InputError(f"there is no save at {source}, and no campaign of that name.")
    announce_compiling()
    screen = Screen(plain=True)
    if path.name == CAMPAIGN_FILE:
        if retry:
            raise InputError("only a fight by itself can be retried. In an adventure, u goes back.")
        _review_campaign(screen, path, html, markdown)
        return
    fight = RecordedFight.resume(FightSave(path, read_only=True))
    is_solo = fight.header.command == PLAY
    if retry and not is_solo:
        raise InputError("only a fight of `beastmind play` can be retried.")
    result = _show(screen, fight)
    for file, render in ((html, review_page), (markdown, journal)):
        if file:
            write_review(screen, file, render(fight, result))
    if result.mistakes and retry:
        screen.tell(["", "Back you go to the costliest, with fresh dice."])
        _retry(fight, result.mistakes[0].at)
    elif result.mistakes and is_solo:
        screen.say("Add --retry to play on from the costliest.")
    elif retry:
        screen.say("So there is nothing to retry.")
