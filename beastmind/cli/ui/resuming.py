"""Opening a saved fight, or offering those that were left unfinished."""

from itertools import chain
from pathlib import Path

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.formats.saves import SUFFIX
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import GM, SERVE, FightSave, unfinished


def is_save(source: str) -> bool:
    return source.endswith(SUFFIX) and Path(source).is_file()


def open_save(source: str, command: str) -> RecordedFight:
    fight = RecordedFight.resume(FightSave(Path(source)))
    if fight.header.command is None:
        raise InputError(f"{source} is a fight in a campaign. `beastmind play` resumes those.")
    if fight.header.command != command:
        raise InputError(f"{source} is a save of `beastmind {fight.header.command}`.")
    return fight


def offer_saves(screen: Screen, command: str, system: str | None = None) -> RecordedFight | None:
    """Offer the latest first. A save that is turned down stays, unless it is dropped."""
    for save in chain(unfinished(command, system), unfinished(SERVE) if command == GM else ()):
        try:
            fight = RecordedFight.resume(save)
        except InputError as error:
            screen.say(f"Skipping a save. {error}")
            save.close()
            continue
        answer = "o"
        if system in (None, fight.rules.name):
            where = fight.clock.lower()
            if roll := fight.roll:
                where += f", waiting for {roll['who']}'s {roll['purpose'].title()}"
            question = f'Resume "{fight.header.name}", {where}? [Y/n, o older, d drop]'
            answer = screen.pick(question, {"y": "yes", "n": "no", "o": "older", "d": "drop"})
        if answer == "y":
            return fight
        save.close(finished=answer == "d")
        if answer == "n":
            break
    return None
