"""`beastmind review`."""

from contextlib import closing
from pathlib import Path

from beastmind.analysis.review import Review
from beastmind.cli.ui.debrief import KIND, reviewed, show_review, write_down
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.formats import saves
from beastmind.formats.written import check_free
from beastmind.table.campaign_saves import CAMPAIGN_FILE, campaign_path, campaigns_by_time
from beastmind.table.fight_saves import FightSave
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.review_page import review_page
from beastmind.views.review_text import journal, result_of

COMMANDS = ("play", "gm")


def _latest() -> Path:
    paths = [
        path for command in COMMANDS for path in saves.home().glob(f"*/{command}-*{saves.SUFFIX}")
    ]
    latest = {path: path.stat().st_mtime_ns for path in paths}
    latest |= {path: campaigns_by_time()[path] for path in list(campaigns_by_time())}
    if not latest:
        raise InputError("there is no fight to review yet. `beastmind play` starts one.")
    return max(latest, key=latest.__getitem__)


def _retry(table: RecordedFight, review: Review) -> None:
    """In a new save, so that the fight stays on record as it was."""
    from beastmind.cli.commands.play import Lobby

    with closing(FightSave.create("play")) as save:
        table.retried(review.mistakes[0].at, None, save)
    Lobby(None, None, None, None, None, False).run(str(save.path))


def review(source: Path | None, html: Path | None, markdown: Path | None, retry: bool) -> None:
    if html and markdown and html.resolve() == markdown.resolve():
        raise InputError("--html and --markdown need a file each.")
    for wanted in filter(None, (html, markdown)):
        check_free(wanted, KIND)
    path = source or _latest()
    if not path.is_file() and not (path := campaign_path(str(source))).is_file():
        raise InputError(f"there is no save at {source}, and no campaign of that name.")
    announce_compiling()
    if path.name == CAMPAIGN_FILE and not retry:
        from beastmind.cli.ui.campaign_review import review_campaign

        review_campaign(path, html, markdown)
        return
    if path.name == CAMPAIGN_FILE:
        raise InputError("only a fight by itself can be retried. In an adventure, u goes back.")
    table = RecordedFight.resume(FightSave(path, read_only=True))
    is_solo = table.header.command == "play"
    if retry and not is_solo:
        raise InputError("only a fight of `beastmind play` can be retried.")
    result, screen = reviewed(table), Screen(plain=True)
    screen.say(result_of(table))
    show_review(screen, result)
    for file, write in ((html, review_page), (markdown, journal)):
        if file:
            write_down(screen, file, write(table, result))
    if result.mistakes and retry:
        screen.tell(["", "Back you go to the costliest, with fresh dice."])
        _retry(table, result)
    elif result.mistakes and is_solo:
        screen.say("Add --retry to play on from the costliest.")
    elif retry:
        screen.say("So there is nothing to retry.")
