"""`Referee` is what a game provides for a GM: rulings, the players' view, and encounter drafts."""

import random
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from pydantic import JsonValue, create_model
from pydantic.json_schema import GenerateJsonSchema

from beastmind.errors import InputError
from beastmind.formats.matching import word
from beastmind.jit.records import Records, as_blocks
from beastmind.rules.core import MAX_COMBATANTS, Behavior, Side, Status
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.combatants import SHARED_HELP, CombatantRulings
from beastmind.rules.rulings.context import C, N, Ruling
from beastmind.rules.rulings.resting import M, Resting
from beastmind.rules.sheets.builder import Builder
from beastmind.rules.sheets.schema import MAX_HP
from beastmind.rules.text.narrator import PendingRoll


class Referee(CombatantRulings[N, C], Resting[N, C, M]):
    """Its defaults need only the shared records, so `Referee(MyBuilder)` serves a simple game."""

    # What players may know: the rulings whose `public` lines they hear, and the `details` of
    # their own choices that give no foe's number away.
    open_rulings: Collection[str] = ("hp", "add", "remove", "other", "rest")
    open_details: Collection[str] = ()
    vocabulary: Sequence[str] = [word(behavior) for behavior in Behavior]  # for Tab to complete
    bonus_ruling: str | None = None  # the ruling that `+1` at the end of a turn stands for

    def __init__(self, builder: type[Builder]) -> None:
        self.builder = builder
        self.party_type = builder.party_type()

    @cached_property
    def rulings(self) -> Mapping[str, Ruling]:
        """The rulings in `help` and the shared ones, by first word."""
        rulings: dict[str, Ruling] = {}
        for usage, meaning in (*self.help.items(), *SHARED_HELP.items()):
            name = usage.split()[0]
            usage = usage.format(rests="|".join(self.rests))
            rulings.setdefault(name, Ruling(usage, meaning, getattr(self, f"do_{name}")))
        return rulings

    def grant(self, word: str) -> str | None:
        """The ruling that a word such as `+1` means at the end of a turn, with {} for the actor."""
        is_bonus = self.bonus_ruling and re.fullmatch(r"[+-][0-9]", word)
        return f"{self.bonus_ruling} {{}} {word}" if is_bonus else None

    def usual(self, fight: Any) -> int | None:
        """The action to take without asking, if this decision only ends a turn."""
        return None

    def counted_faces(self, typed: str, roll: PendingRoll) -> list[int] | None:
        """The faces for a roll that is typed as its result, such as `3/1`. Otherwise None."""
        return None

    def reminders(self, fight: Any, names: N) -> list[str]:
        """What is waiting for the GM. Each reminder is shown once, when it first appears."""
        return []

    def question(self, fight: Any, names: N) -> str | None:
        """This decision as a yes-or-no question, if it is one. No is the choice of kind `skip`."""
        return None

    def in_view(self, fight: Any) -> list[int]:
        """The slots that players can see: the party, and the foes who are active."""
        everyone = enumerate(fight.combatants[: fight.count])
        return [at for at, who in everyone if who.side == Side.PARTY or who.status == Status.ACTIVE]

    def roll_for_players(self, roll: PendingRoll) -> PendingRoll:
        """One of the party's rolls, with only as much of `target` and `text` as they may know."""
        return roll

    def dropped(self, records: Records) -> NDArray[Any]:
        """[fight, combatant]: who went down, in finished fights."""
        return np.asarray(records["combatants"]["status"] == int(Status.OUT))

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        """How much of each resource the party used up, in each finished fight."""
        party = np.flatnonzero(start[0].combatants["side"][: start[0].count] == int(Side.PARTY))
        both = start["combatants"], records["combatants"]
        before, after = (as_blocks(one)[:, party].view(one.dtype) for one in both)
        return self.spent_between(before, after)

    def spent_between(self, before: Records, after: Records) -> dict[str, NDArray[Any]]:
        """The same, from the party's records, indexed by [fight, member]."""
        return {"HP": np.maximum(before["hp"] - after["hp"], 0).sum(axis=1)}

    def draft(
        self, party: list[Any], tier: str, rng: random.Random, strength: float
    ) -> dict[str, JsonValue]:
        """An encounter file's data for the tier, without `system` and `party`.

        The party is validated as `party_type`. From the same `rng`, the foes must grow steadily
        harder as `strength` goes from 0 to 1. By default it scales the HP of one built-in sheet.
        """
        if not (sheets := list(self.builder.sheet_types[-1].built_in().values())):
            raise InputError("this game has no built-in sheets to draft foes from.")
        sheet, size = rng.choice(sheets), sum(member.count for member in party)
        hp = max(1, min(round(sheet["hp"] * 2 ** (6 * (strength - 0.5))), MAX_HP))
        count = max(1, min(size, MAX_COMBATANTS - size))
        return {
            "name": sheet["name"],
            "foes": [{"based_on": sheet["name"], "count": count, "hp": hp}],
        }


@cache
def referee(system: str) -> Referee:
    """The game's own, or else the default."""
    game = ruleset(system)
    return cast(Referee, game.referee or Referee(game.builder))


class _ForEditors(GenerateJsonSchema):
    def default_schema(self, schema: Any) -> Any:
        """Defaults are held as numbers, which would mislead an editor."""
        return self.generate_inner(schema["schema"])

    def tagged_union_schema(self, schema: Any) -> Any:
        """A sheet may fit more than one kind, so `oneOf` would refuse it."""
        return {"anyOf": [self.generate_inner(one) for one in schema["choices"].values()]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def encounter_schema(system: str) -> dict[str, JsonValue]:
    """A JSON Schema of the game's files, for editors. The reader itself is more forgiving."""
    builder = referee(system).builder
    party = (builder.party_type() | str, ...)
    allies = (builder.allies_type() | None, None)
    file = create_model("Encounter", __base__=builder.file_type, party=party, allies=allies)
    schema: dict[str, JsonValue] = file.model_json_schema(schema_generator=_ForEditors)
    return schema
