"""Why an action is not legal, in shapes that every game fills in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from beastmind.rules.core import Status
from beastmind.rules.text.menus import Choice

UNEXPLAINED = "the rules do not allow that now"


class Cause(NamedTuple):
    reason: str
    unlikely: bool = False  # that it was meant, such as an attack on an ally


@dataclass(frozen=True)
class Refusal(Choice):
    """What a typed line may call the action, and why it cannot be taken."""

    cause: Cause = field(kw_only=True)

    @classmethod
    def of(
        cls,
        action: int,
        kind: str,
        target: str | None,
        details: dict[str, str],
        causes: Iterator[Cause],
        otherwise: str | None = None,
    ) -> "Refusal":
        """The first of the causes is the one that is told."""
        cause = next(causes, Cause(otherwise or UNEXPLAINED))
        return cls(action, kind, "", target, details, cause=cause)


def absence(name: str, status: Status, fallen: str) -> Iterator[Cause]:
    """One who is yet to join goes unnamed, since a player may be the one who is told."""
    if status == Status.WAITING:
        yield Cause("that target is not in the fight", True)
    elif status != Status.ACTIVE:
        yield Cause(f"{name} {fallen if status == Status.OUT else 'has left the fight'}", True)


def wrong_side(actor: str, target: str, is_ally: bool, for_allies: bool) -> Iterator[Cause]:
    if is_ally != for_allies:
        yield Cause(f"{target} is {'on' if is_ally else 'not on'} {actor}'s side", True)
