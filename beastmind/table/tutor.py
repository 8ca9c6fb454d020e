"""Teaching a newcomer: a lesson's steps, and each of the game's words where it first appears."""

import re
from contextlib import suppress

from beastmind.analysis.decisions import actions_taken
from beastmind.errors import InputError
from beastmind.rules.live.fight import LiveFight
from beastmind.solo.content import solo_content
from beastmind.solo.record import Record


def _on_screen(fight: LiveFight, since: int) -> str:
    menu, sheets = fight.menu(), fight.combatants()
    shown = [entry for entry in menu.entries if entry.shown]
    parts = [*fight.narrator.heading(fight.record), menu.heading, *(one.label for one in shown)]
    parts += [one.choice.dice for one in shown if one.choice]
    parts += [tag for sheet in sheets for tag in sheet.tags]
    return "\n".join([*parts, *(line for step in fight.history[since:] for line in step.said)])


class Tutor:
    def __init__(self, fight: LiveFight) -> None:
        self._content, self._system = solo_content(fight.rules), fight.rules.name
        known = Record.if_readable(self._system).explained
        self._words = {
            key: tip for key, tip in self._content.get("words", {}).items() if key not in known
        }
        self._seen, self._taught_turn = 0, (-1, -1)

    def tips(self, fight: LiveFight) -> tuple[list[str], list[str]]:
        """For a player who is about to choose: the new words, and any step of a lesson."""
        if fight.turn == self._taught_turn:
            return [], []
        self._taught_turn = fight.turn
        return self._new_words(fight), self._lesson(fight)

    def _new_words(self, fight: LiveFight) -> list[str]:
        shown = _on_screen(fight, self._seen) if self._words else ""
        self._seen = len(fight.history)
        if new := [key for key in self._words if re.search(key, shown)]:
            with suppress(InputError), Record.changing(self._system) as record:
                record.explained += new
        return [self._words.pop(key) for key in new]

    def _lesson(self, fight: LiveFight) -> list[str]:
        if fight.settings.get("solo", {}).get("kind") != "lesson":
            return []
        turns = {one.turn for one in actions_taken(fight) if one.by_person} - {fight.turn}
        return [f"Lesson: {step}" for step in self._content["lesson"]["steps"][len(turns) :][:1]]
