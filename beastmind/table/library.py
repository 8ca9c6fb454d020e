"""What there is to play: built-in content, the user's own files, and saved games."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from beastmind.adventures.catalog import EXPEDITION, built_in_adventures, is_adventure
from beastmind.errors import InputError
from beastmind.formats.confinement import may_read
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.formats.saves import SUFFIX, home, peek_header
from beastmind.rules.encounters import system_of
from beastmind.rules.party_files import is_only_sheets, is_party
from beastmind.rules.ruleset import ruleset
from beastmind.solo.partners import DATA_SUFFIXES
from beastmind.table.saved_games import GM, PLAY, SERVE, campaigns_by_time, saves_by_time

if TYPE_CHECKING:
    from beastmind.table.campaign import Campaign

Kind = Literal["encounter", "adventure", "party"]
MOST_FILES, MOST_ENTRIES, DEEPEST = 60, 2000, 2  # that are looked at in a folder
NOT_CONTENT = ("node_modules", "site-packages", "venv", "runs", "__pycache__")
CAMPAIGN = "campaign"


class Listed(NamedTuple):
    source: str  # a path, or a built-in name
    title: str
    about: str = ""
    kind: Kind = "encounter"
    system: str = ""
    sheet: object = None  # of a party's first member


class SavedGame(NamedTuple):
    name: str  # for `find_saved`
    title: str
    command: str  # PLAY, GM or CAMPAIGN
    system: str
    played: float

    @property
    def when(self) -> str:
        return time.strftime("%d %b, %H:%M", time.localtime(self.played)).lstrip("0")


def kind_of(document: Document) -> Kind | None:
    """None for a file that is not one of ours."""
    if is_adventure(document):
        return "adventure"
    if isinstance(document.data, dict) and "foes" in (fold(str(key)) for key in document.data):
        return "encounter"
    if is_only_sheets(document):
        with suppress(InputError):
            ruleset(system_of(document)).party_sheets(Document({"party": str(document.path)}))
            return "party"
        return None
    return "party" if is_party(document) else None


def describe(document: Document, source: str) -> Listed | None:
    if not (kind := kind_of(document)):
        return None
    assert document.path
    system, title, about = system_of(document), document.path.stem, ""
    if isinstance(document.data, dict):
        title = str(document.get("name") or title)
        about = str(document.get("about") or document.get("description") or "")
    if kind == "party":
        sheets = ruleset(system).party_sheets(Document({"party": str(document.path)}))
        title, about = ", ".join(sheet.title for sheet in sheets), sheets[0].notes
        return Listed(
            source, title[:100], (about or document.path.name)[:200], kind, system, sheets[0]
        )
    return Listed(source, title[:100], about[:200], kind, system)


def _files_below(folder: Path) -> Iterator[Path]:
    """The nearest first."""
    level, looked_at = [folder], 0
    for _ in range(DEEPEST + 1):
        below = []
        for parent in level:
            with suppress(OSError):
                entries = [*islice(os.scandir(parent), MOST_ENTRIES - looked_at)]
                looked_at += len(entries)
                for entry in sorted(entries, key=lambda one: one.name):
                    if entry.name.startswith(".") or entry.name in NOT_CONTENT:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        below.append(Path(entry.path))
                    elif entry.name.lower().endswith(DATA_SUFFIXES) and entry.is_file():
                        yield Path(entry.path)
        level = below


class OwnFiles:
    """The user's encounters, adventures and parties. A file is read again only if it changes."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders
        self._known: dict[tuple[Path, int], Listed | None] = {}

    def _described(self, path: Path) -> Listed | None:
        key = path, path.stat().st_mtime_ns
        if key not in self._known:
            try:
                self._known[key] = describe(Document.read(path), str(path))
            except InputError:  # opening it by name gives the cause
                self._known[key] = None
        return self._known[key]

    def listed(self) -> list[Listed]:
        paths = (path for one in self._folders for path in islice(_files_below(one), MOST_FILES))
        return [*filter(None, map(self._described, filter(may_read, dict.fromkeys(paths))))]

    def of_kind(self, kind: Kind, system: str) -> list[Listed]:
        return [one for one in self.listed() if (one.kind, one.system) == (kind, system)]


def built_in_encounters(system: str) -> list[Listed]:
    files = ruleset(system).encounter_files()
    return [Listed(one.stem, str(Document.read(one).get("name")), system=system) for one in files]


def adventures_for(system: str, campaign: "Campaign | None" = None) -> list[Listed]:
    """The built-in ones, and an expedition. Those that the campaign has not won come first."""
    from beastmind.adventures.schema import VICTORY  # a fight starts sooner without adventures
    from beastmind.rules.adventuring import adventure_rules

    if not ruleset(system).adventure_rules:
        return []
    won = {log.name for log in campaign.logs if log.ending == VICTORY} if campaign else ()
    files = {name: Document.read(path) for name, path in built_in_adventures(system).items()}
    built_in = [
        Listed(name, file.get("name"), file.get("about") or "", "adventure", system)
        for name, file in files.items()
    ]
    items = [one for one in built_in if one.title not in won]
    if adventure_rules(system).draw_expedition:
        about = "New each time, and fitted to your party."
        items.append(Listed(EXPEDITION, "An expedition", about, "adventure", system))
    return items + [one._replace(about="Won already.") for one in built_in if one.title in won]


def _saved(path: Path, nanoseconds: int) -> SavedGame:
    header = peek_header(path)
    title = str(header.get("name") or header.get(CAMPAIGN) or path.stem)
    command = CAMPAIGN if CAMPAIGN in header else str(header.get("command", PLAY))
    return SavedGame(
        name_of(path), title, command, str(header.get("system", "")), nanoseconds / 1e9
    )


def _fight_times(folder: str) -> dict[Path, int]:
    return {
        path: played
        for command in (PLAY, GM, SERVE)
        for path, played in saves_by_time(command, folder).items()
    }


def _latest(times: dict[Path, int], most: int) -> list[SavedGame]:
    paths = sorted(times, key=times.__getitem__, reverse=True)[:most]
    return [_saved(path, times[path]) for path in paths]


def unfinished_games(most: int) -> list[SavedGame]:
    """Fights and campaigns, the latest first."""
    return _latest(_fight_times("saves") | campaigns_by_time(), most)


def finished_fights(most: int) -> list[SavedGame]:
    return _latest(_fight_times("finished"), most)


def name_of(path: Path) -> str:
    """It stays the same when a save moves to `finished/`."""
    return (
        f"{path.parent.name}.{path.stem}" if path.parent.parent.name == "campaigns" else path.stem
    )


def find_saved(name: str) -> Path:
    """A name only ever picks from a listing, so it cannot lead anywhere else."""
    in_campaigns = home().glob(f"campaigns/*/*{SUFFIX}") if "." in name else ()
    for path in (*home().glob(f"saves/*{SUFFIX}"), *in_campaigns):
        if name_of(path) == name:
            return path
    for path in home().glob(f"finished/*{SUFFIX}"):
        if path.stem == name:
            return path
    raise InputError(f'there is no save "{name[:200]}" in the data folder.')
