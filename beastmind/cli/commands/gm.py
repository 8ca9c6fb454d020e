"""`beastmind gm`."""

import sys
from collections.abc import Sequence

from beastmind.agents.roster import typed_name
from beastmind.cli.ui.resuming import is_save, offer_saves, open_save
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.terminal import Terminal
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.formats.confinement import AT_THE_KEYBOARD
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import built_in_encounters
from beastmind.table.gm_setup import TYPED_IN, begin_gm, resume_gm
from beastmind.table.saved_games import GM


def gm(
    source: str | None,
    level: str | None,
    dice: str | None,
    seed: int | None,
    fresh: bool,
    plain: bool,
    absent: Sequence[str] = (),
    group_initiative: bool = False,
) -> None:
    level = level and typed_name(level)
    dice = dice and match_option(dice, TYPED_IN, "kind of dice")
    terminal = Terminal(screen := Screen(plain))
    announce_compiling(screen.say)
    with terminal.handling_exit():
        if source is not None and not is_save(source):
            session = begin_gm(
                source,
                level,
                dice,
                seed,
                fresh=fresh,
                absent=absent,
                group_initiative=group_initiative,
                listener=terminal.show,
            )
        elif absent or group_initiative:
            raise InputError(
                "--absent and --group-initiative are for a new fight."
                " In one that is resumed, type `remove NAME` or `group`."
            )
        elif fight := open_save(source, GM) if source else offer_saves(screen, GM):
            session = resume_gm(fight, level, dice, terminal.show)
        else:
            built_in = ", ".join(built_in_encounters())
            raise InputError(f"name an encounter to start one: a file, or one of {built_in}.")
        if sys.stdin.isatty() and sys.stdout.isatty():
            from beastmind.cli.ui.completion import line_reader  # prompt_toolkit is slow to load

            screen.read_line = line_reader(session.completions)
        AT_THE_KEYBOARD.set(True)
        try:
            terminal.run(session)
        finally:
            AT_THE_KEYBOARD.set(False)
