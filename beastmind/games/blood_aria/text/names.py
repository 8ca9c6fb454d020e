"""The words that go with a scene's numbers."""

from typing import Any

from beastmind.games.blood_aria.state import Character


class Names:
    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    def sheet(self, slot: int) -> dict[str, Any]:
        sheet: dict[str, Any] = self.data["cast"][slot]
        return sheet

    def of(self, slot: int) -> str:
        return str(self.sheet(slot)["label"])

    def is_creature(self, slot: int) -> bool:
        return "objective" in self.sheet(slot)

    def wound(self, number: int) -> str:
        return str(self.data["wounds"][number])

    def wounds(self, who: Character) -> list[str]:
        return [self.wound(number) for number in who.wounds[: who.wound_count]]

    def gift(self, slot: int) -> str:
        """All gifts work alike, so which of several is the player's to tell."""
        gifts = self.sheet(slot)["gifts"]
        return str(gifts[0]) if len(gifts) == 1 else "a gift"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
