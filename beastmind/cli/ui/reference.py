"""`?` at a prompt: the keys, a rule, or a combatant's sheet."""

import re
from collections.abc import Sequence

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError, known
from beastmind.formats.documents import Document
from beastmind.formats.typed import matches
from beastmind.rules.game import Game
from beastmind.rules.text.menus import CombatantView
from beastmind.table.recorded_fight import RecordedFight


def topic_in(typed: str) -> str | None:
    """What a line such as `? cover` or `help` asks about, if it asks."""
    asked = re.fullmatch(r"(?:\?|help\b)\s*(.*)", typed)
    return asked[1] if asked else None


def not_a_choice(typed: str) -> InputError:
    return InputError(f'"{typed[:40]}" is not a choice now. Type l to see them, or ? for help.')


def explain(screen: Screen, table: RecordedFight, topic: str, keys: Sequence[str]) -> None:
    keys = [*keys, *table.narrator.scene(table.record)]
    explain_rule(screen, table.rules, topic, keys, table.combatants())


def explain_rule(
    screen: Screen,
    rules: Game,
    topic: str,
    keys: Sequence[str],
    sheets: Sequence[CombatantView] = (),
) -> None:
    glossary = Document.read(rules.content / "glossary.yaml").data
    if not topic:
        for line in keys:
            screen.say(f"  {line}")
        screen.say(f"  {'? NAME shows a sheet. ' * bool(sheets)}? WORD explains a rule:")
        screen.say("  " + ", ".join(words.split(",")[0] for words in glossary))
        return
    answers = {
        word.strip(): [text] for words, text in glossary.items() for word in words.split(",")
    }
    answers |= {sheet.name: sheet.about for sheet in sheets}
    begun = matches(topic, answers)
    for line in answers[known(begun[0] if len(begun) == 1 else topic, answers, "rule or name")]:
        screen.say(f"  {line}")
