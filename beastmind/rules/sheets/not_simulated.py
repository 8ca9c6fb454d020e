"""Listing what a sheet holds that has no effect on a fight."""

from collections.abc import Container, Iterable
from typing import Protocol

from beastmind.rules.core import Behavior


class Behaving(Protocol):
    @property
    def leader(self) -> bool: ...
    @property
    def protects(self) -> str | None: ...


def remarks(owner: str | None, things: Iterable[str]) -> list[str]:
    return [f'{owner}\'s "{thing}"' for thing in things]


def idle_behavior_keys(sheet: Behaving, own: Container[int], allies: Container[int]) -> list[str]:
    """Given the behaviours that it may come to have, and those of its whole side."""
    idle = {
        "leader": sheet.leader and Behavior.PACK not in allies,
        "protects": sheet.protects and Behavior.DEFENSIVE not in own,
    }
    return [key for key, is_idle in idle.items() if is_idle]
