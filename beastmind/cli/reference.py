"""`?` at a prompt: the keys, a rule, or a combatant's sheet."""

from beastmind.cli.screen import Screen
from beastmind.errors import known
from beastmind.rules.files import Document
from beastmind.rules.typed import matches
from beastmind.table.game import Table


def explain(screen: Screen, table: Table, topic: str, keys: list[str]) -> None:
    glossary = Document.read(table.rules.content / "glossary.yaml").data
    if not topic:
        for line in [*keys, *table.narrator.scene(table.fight)]:
            screen.say(f"  {line}")
        screen.say("  ? NAME shows a sheet. ? WORD explains a rule:")
        screen.say("  " + ", ".join(words.split(",")[0] for words in glossary))
        return
    answers = {
        word.strip(): [text] for words, text in glossary.items() for word in words.split(",")
    }
    answers |= {sheet.name: sheet.about for sheet in table.combatants()}
    begun = matches(topic, answers)
    for line in answers[known(begun[0] if len(begun) == 1 else topic, answers, "rule or name")]:
        screen.say(f"  {line}")
