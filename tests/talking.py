"""Running `play` and `gm` in this process, with a function for the person at the keyboard."""

from dataclasses import dataclass, field

import pytest

from beastmind.cli.app import app
from beastmind.cli.ui.screen import Screen
from beastmind.table.recorded_fight import RecordedFight


@dataclass
class Sitting:
    table: RecordedFight | None = None  # the latest that is saved
    complaints: list[str] = field(default_factory=list)


def talk(args, lines):
    """`lines(sitting)` yields what is typed at each prompt. After the last, the input ends."""
    sitting, begin, complain = Sitting(), RecordedFight.begin, Screen.complain
    typed = iter(lines(sitting))

    def watched(*details, **more):
        table = begin(*details, **more)
        sitting.table = table if table.save else sitting.table
        return table

    def noted(screen, error):
        sitting.complaints.append(str(error))
        complain(screen, error)

    def answer(prompt=""):
        print(prompt, end="")
        if (line := next(typed, None)) is None:
            raise EOFError
        return line

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RecordedFight, "begin", watched)
        patch.setattr(Screen, "complain", noted)
        patch.setattr("builtins.input", answer)
        patch.setattr("os.fsync", lambda _: None)
        app([*map(str, args)], standalone_mode=False)
    return sitting
