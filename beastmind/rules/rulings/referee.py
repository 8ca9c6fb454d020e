"""What a game provides for a GM: rulings, the players' view, what carries over, and forecasts."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, cast

from numpy.typing import NDArray
from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from beastmind.formats.typed import Words
from beastmind.jit.records import Records
from beastmind.rules.dice import Event, Tray
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings

Names = dict[str, Any]


class NotYetError(Exception):
    """Raised by a ruling that must wait until the fight has begun."""


@dataclass
class Case:
    """What a ruling works on. All of it is a copy, so an error half-way changes nothing.

    A ruling may roll from the tray, and is run again from the start as each physical roll comes
    in. Afterwards the table steps the fight with SETTLE, if it has begun.
    """

    fights: Fights
    tray: Tray  # its events are told after `said`, and in the players' view too
    names: Names
    settings: SessionSettings
    said: list[str] = field(default_factory=list)  # for the GM alone
    public: list[str] = field(default_factory=list)  # for players too, if they may know of it
    ruling: str = ""  # its first word
    subject: int | None = None  # whom it is about, if that may be one who has yet to join

    @classmethod
    def before(cls, encounter: Encounter) -> "Case":
        tray = new_tray(0)
        return cls(Fights.set_up(encounter, 1, tray), tray, deepcopy(encounter.names), {})

    def amended(self, encounter: Encounter) -> Encounter:
        return replace(encounter, fight=self.fights.records, names=self.names)

    @property
    def fight(self) -> Any:
        return self.fights.first

    @property
    def begun(self) -> bool:
        return bool(self.fight.decisions)

    def recover(self) -> None:
        """What follows a fight, untold: a rest says where everyone ends up."""
        self.tray.logging = False
        self.fights.recover(self.tray)
        self.tray.logging = True

    def remark(self, against_the_rules: object, what: str) -> None:
        """A ruling is obeyed whatever the rules say, but the GM is told."""
        if against_the_rules:
            self.said.append(f"  (By the rules, {what}.)")


class Ruling(NamedTuple):
    usage: str  # such as "hp NAME 5|-3"
    meaning: str
    apply: Callable[[Case, Words], None]


class Referee(Protocol):
    """A game's package in `rules` has one, as `REFEREE`, in its `referee` module."""

    # `content/` also holds `template.yaml`, a commented file for `new`, and `schema.json`, which
    # is what `beastmind new --schema` prints.

    # By first word, which must not be a kind of choice. Every game has these:
    #   hp NAME 5|-3, behavior NAME B, other TEXT (spends the turn), rest KIND,
    #   add NAME (another like a combatant; a number in its label may be left off), remove NAME.
    # `add` and `remove` must also work before the fight begins, for the forecast's what-ifs.
    rulings: Mapping[str, Ruling]
    rests: Mapping[str, str]  # each KIND of `rest`, and what it is called; the usual one first
    # What players may know: the rulings whose `public` lines they hear, and the `details` of
    # their own choices that give no foe's number away.
    open_rulings: Collection[str]
    open_details: Collection[str]
    vocabulary: Sequence[str]  # further words for Tab to complete
    file_type: Any  # the pydantic model of an encounter file
    party_type: Any  # and the type of its `party` list

    def grant(self, word: str) -> str | None:
        """The ruling that a word such as `+1` means at the end of a turn, with {} for the actor."""

    def usual(self, fight: Any) -> int | None:
        """The action to take unasked, if this decision only winds up a turn."""

    def counted_faces(self, typed: str, roll: dict[str, Any]) -> list[int] | None:
        """Faces for a roll typed as its result, such as `3/1`. None if it is not typed so."""

    def reminders(self, fight: Any, names: Names) -> list[str]:
        """What waits for the GM. Each is shown once, when it first appears."""

    def question(self, fight: Any, names: Names) -> str | None:
        """This decision, if it is one of yes or no. No is the choice of kind `skip`."""

    def in_view(self, fight: Any) -> list[int]:
        """The party, and the foes who are on their feet on the field."""

    def roll_for_players(self, roll: dict[str, Any]) -> dict[str, Any]:
        """The `target` and `text` of one of the party's rolls, as far as they may know them."""

    def for_players(self, fight: Any, names: Names, events: Sequence[Event]) -> list[str]:
        """As `Narrator.events`, but without the foes' numbers."""

    def carried(self, fight: Any, names: Names) -> dict[str, dict[str, Any]]:
        """What each party member takes to the next fight, as JSON by field name.

        The key "" holds what they share.
        """

    def carry_in(self, case: Case, carried: dict[str, dict[str, Any]]) -> None:
        """Give it to those of the same names, before the fight begins, and say what differs."""

    def dropped(self, records: Records) -> NDArray[Any]:
        """[fight, combatant]: who went down, in finished fights."""

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        """How much of each resource the party used up, in each finished fight."""

    def draft(
        self, party: list[Any], tier: str, lots: random.Random, strength: float
    ) -> dict[str, Any]:
        """An encounter file's data, less `system` and `party`, in the game's shape for the tier.

        The party is validated as `party_type`. With the same lots, the foes must grow steadily
        harder as `strength` goes from 0 to 1.
        """


def referee(system: str) -> Referee:
    return cast(Referee, ruleset(system).referee)


class _WithoutDefaults(GenerateJsonSchema):
    """Defaults are held as numbers, which would mislead an editor."""

    def default_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def encounter_schema(system: str) -> dict[str, Any]:
    """A JSON Schema of the game's files, for editors. The reader itself is more forgiving."""
    judge = referee(system)
    file = create_model("Encounter", __base__=judge.file_type, party=(judge.party_type | str, ...))
    schema: dict[str, Any] = file.model_json_schema(schema_generator=_WithoutDefaults)
    return schema
