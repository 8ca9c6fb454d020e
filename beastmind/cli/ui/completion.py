"""Reading the GM's lines, with history and Tab completion."""

from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from beastmind.formats.matching import fold
from beastmind.formats.saves import home


class PhraseCompleter(Completer):
    """Completes words, and names of several words."""

    def __init__(self, phrases: Callable[[], Iterable[str]]) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        line, phrases = document.text_before_cursor, sorted(set(self._phrases()))
        for start in [0, *(at + 1 for at, letter in enumerate(line) if letter == " ")]:
            typed = line[start:]
            found = [p for p in phrases if fold(p).startswith(fold(typed)) and len(p) > len(typed)]
            if found:
                return [Completion(phrase.lower(), -len(typed)) for phrase in found]
        return []


def line_reader(phrases: Callable[[], Iterable[str]]) -> Callable[[str], str]:
    home().mkdir(parents=True, exist_ok=True)
    session: PromptSession[str] = PromptSession(
        history=FileHistory(home() / "gm-history"),
        completer=PhraseCompleter(phrases),
        complete_while_typing=False,
        complete_style=CompleteStyle.READLINE_LIKE,
    )
    return session.prompt
