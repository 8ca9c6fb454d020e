"""Explaining why an action is not legal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from beastmind.rules.core import Status
from beastmind.rules.text.menus import Choice

UNEXPLAINED = "the rules do not allow that now"


class Cause(NamedTuple):
    reason: str
    unlikely: bool = False  # the user probably meant something else, as in attacking an ally


Causes = Iterator[Cause]


@dataclass(frozen=True)
class Refusal(Choice):
    """An illegal action: the words that may name it in a typed line, and why it is illegal."""

    cause: Cause = field(kw_only=True)

    @classmethod
    def of(
        cls,
        action: int,
        kind: str,
        target: str | None,
        details: Mapping[str, str],
        causes: Causes,
        otherwise: str | None = None,
    ) -> "Refusal":
        """Only the first cause is read, so a generator of causes need not return early."""
        cause = next(causes, Cause(otherwise or UNEXPLAINED))
        return cls(action, kind, "", target, dict(details), cause=cause)


def absence(name: str, status: Status, fallen: str) -> Causes:
    """A combatant who has yet to join is not named, since a player may read this."""
    if status == Status.WAITING:
        yield Cause("that target is not in the fight", True)
    elif status != Status.ACTIVE:
        yield Cause(f"{name} {fallen if status == Status.OUT else 'has left the fight'}", True)


def wrong_side(actor: str, target: str, is_ally: bool, for_allies: bool) -> Causes:
    if is_ally != for_allies:
        yield Cause(f"{target} is {'on' if is_ally else 'not on'} {actor}'s side", True)
