"""The words that go with a fight's numbers."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Names:
    data: dict[str, Any]

    def sheet(self, slot: int) -> dict[str, Any]:
        sheet: dict[str, Any] = self.data["fighters"][slot]
        return sheet

    def of(self, slot: int) -> str:
        return str(self.sheet(slot)["label"])

    def weapon(self, slot: int, which: int) -> str:
        return str(self.sheet(slot)["weapons"][which])
