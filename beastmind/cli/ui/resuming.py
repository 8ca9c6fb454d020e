"""Offering a fight that was left unfinished."""

from pathlib import Path

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.formats import saves
from beastmind.table.fight_saves import FightSave, unfinished
from beastmind.table.recorded_fight import RecordedFight

RETOLD = 8  # lines


def is_save(source: str) -> bool:
    return source.endswith(saves.SUFFIX) and Path(source).is_file()


def retell(screen: Screen, table: RecordedFight) -> None:
    screen.tell(table.log()[-RETOLD:])


def resume(screen: Screen, source: str, command: str) -> RecordedFight:
    table = RecordedFight.resume(FightSave(Path(source)))
    if (made_by := table.header.command) != command:
        raise InputError(f"{source} is a save of `beastmind {made_by}`.")
    retell(screen, table)
    return table


def offer_saves(screen: Screen, command: str, system: str | None = None) -> RecordedFight | None:
    """The latest first. One that is turned down stays, unless it is dropped."""
    for save in unfinished(command, system):
        try:
            table = RecordedFight.resume(save)
        except InputError as error:
            screen.say(f"Skipping a save. {error}")
            save.close()
            continue
        answer = "skip"
        if system in (None, table.rules.name):
            where = [table.narrator.heading(table.record)[0].split("   ")[0].lower()]
            if roll := table.roll:
                where.append(f"waiting for {roll['who']}'s {roll['purpose'].title()}")
            question = f'Resume "{table.header.name}", {", ".join(where)}? [Y/n, o older, d drop]'
            answer = screen.pick(question, {"y": "yes", "n": "no", "o": "older", "d": "drop"})
        if answer == "y":
            retell(screen, table)
            return table
        save.close(finished=answer == "d")
        if answer == "n":
            break
    return None
