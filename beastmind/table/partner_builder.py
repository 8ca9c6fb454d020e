"""Building a partner from a list of answers, and keeping it as a party file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from beastmind.errors import InputError, printable
from beastmind.formats.atomic import write_whole
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, match_option
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.game import Game
from beastmind.rules.parties import Party, Sheet, as_json
from beastmind.solo.partners import partners_folder, progress_path


class Question(NamedTuple):
    text: str
    options: Mapping[str, str]  # none if the answer is typed
    default: str = ""


class _UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def typed_text(typed: str, default: str, check: Callable[[str], object]) -> str:
    typed = printable(" ".join(typed.split())) or default
    if len(typed) > MAX_NAME or not fold(typed):
        raise InputError(f"that takes 1 to {MAX_NAME} letters.")
    check(typed)
    return typed


class _Replay:
    """An `Asker` that gives the answers so far."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._answers: Iterator[str] = iter(answers)

    def _next(self, question: Question) -> str:
        if (answer := next(self._answers, None)) is None:
            raise _UnansweredError(question)
        return answer

    def option(self, question: str, options: Mapping[str, str]) -> str:
        return match_option(self._next(Question(question, options)), options, "answer")

    def text(self, question: str, default: str, check: Callable[[str], object] = str) -> str:
        return typed_text(self._next(Question(question, {}, default)), default, check)


def has_a_builder(rules: Game) -> bool:
    return bool(rules.adventure_rules and adventure_rules(rules.name).build_sheet)


def build_from(rules: Game, answers: Sequence[str]) -> Question | Sheet:
    """The next question, or else the finished sheet."""
    if not has_a_builder(rules) or not (build := adventure_rules(rules.name).build_sheet):
        raise InputError(f"{rules.title} has no builder. Write a party file instead.")
    try:
        return build(_Replay(answers))
    except _UnansweredError as unanswered:
        return unanswered.question


def sheet_in_words(rules: Game, sheet: Sheet) -> list[str]:
    rules.party_sheets(Document({"party": [sheet]}, subject="the partner's"))
    party = Party(rules.name, as_json({sheet["name"]: sheet}))
    return adventure_rules(rules.name).sheet_lines(party)


def keep_partner(sheet: Sheet) -> Path:
    """As a party file that the player can edit and reuse."""
    stem = "".join(filter(str.isalnum, fold(sheet["name"])))[:30] or "partner"
    paths = (partners_folder() / f"{stem}-{number}.yaml" for number in count(1))
    text = as_yaml({"party": [sheet]}).encode()
    path = next(path for path in paths if not path.exists() or path.read_bytes() == text)
    if not path.exists():  # a partner of this name may have been deleted
        progress_path(path).unlink(missing_ok=True)
    write_whole(path, text)
    return path
