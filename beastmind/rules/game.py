"""`Game`, the base class that a plug-in extends, and `Encounter`, a fight that has not begun."""

import random
import sys
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import resolve_name as absolute_name
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import JsonValue

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.jit.records import Records
from beastmind.rules.fights import Fights
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.observations import FeatureGroups
from beastmind.rules.party_files import party_chain, party_list
from beastmind.rules.ranges import Fields
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.builder import Builder, HouseRules
from beastmind.rules.sheets.gathering import gather
from beastmind.rules.text.names import Names
from beastmind.rules.text.narrator import Narrator
from beastmind.rules.versions import layout_of


def lazy(reference: str) -> Any:
    """An attribute of a `Game` that is imported on first use, as in `lazy(".ranges:check")`.

    A leading dot stands for the package of the module that calls this. A function is not bound
    to the game, so it gets no `self`.
    """
    package = sys._getframe(1).f_globals["__package__"]
    return cached_property(lambda _: resolve_name(absolute_name(reference, package)))


@dataclass(frozen=True)
class Encounter:
    """A fight that has not begun, and the names that go with its numbers."""

    rules: "Game"
    name: str
    fight: Records  # an array of one
    names: Names = field(default_factory=Names)
    not_simulated: list[str] = field(default_factory=list)
    open_triggers: list[str] = field(default_factory=list)  # in prose, with no `forecast_as`
    assumed_triggers: list[str] = field(default_factory=list)  # in prose, with their `forecast_as`
    borrowed: list[JsonValue] = field(default_factory=list)  # see `Bestiary.borrowed`

    @property
    def rows(self) -> int:
        return int(self.fight["count"][0])


class Game:
    """Everything that beastmind knows about one game.

    A subclass needs a `name`, a `layout` and a `builder`. Its module must import the compiled
    `generate`, `legal`, `step` and `observe` (see `rules.core`), and the folders `content/` and
    `model/` go beside that module. Any attribute or method may be `lazy`.
    """

    name: str  # as in `--system`, and the entry point
    layout: Layout
    builder: type[Builder]  # reads its encounter files into its `fight_type`
    team_sizes = (1, 4)  # the fewest and the most combatants a side in the standard suite
    narrator: type[Narrator] = Narrator  # puts its fights into words
    feature_groups = FeatureGroups()  # for the `raw` and `players` observations

    # Optional parts. For their types, use the functions `referee` and `adventure_rules`.
    scripts: object = None  # a module that answers `policies.questions`, if this one does not
    network_inputs: object = None  # its own subclass of `policies.inputs.Inputs`
    invariants: object = None  # a module that supplies `invariants.check_step`
    referee: object = None  # a `Referee`, if the default rulings, rests and drafts will not do
    adventure_rules: object = None  # an `AdventureRules`: what happens between fights
    preparing: object = None  # a `Preparing`: what a party runs out of, and what tuning may change

    @cached_property
    def fight_type(self) -> Any:
        return self.builder.fight_type

    @cached_property
    def title(self) -> str:
        return self.name.replace("-", " ").title()

    @cached_property
    def folder(self) -> Path:
        return Path(getattr(sys.modules[type(self).__module__], "__file__", "")).parent

    @property
    def content(self) -> Path:
        """Holds any of `encounters/`, `adventures/`, `glossary.yaml` and `template.yaml`."""
        return self.folder / "content"

    @property
    def model(self) -> Path | None:
        """The network behind the levels. With no `model/` folder, they fall back on scripts."""
        return self.folder / "model" / "model.onnx" if (self.folder / "model").is_dir() else None

    def glossary(self) -> dict[str, str]:
        """What `? WORD` explains. A key may list several words, with commas."""
        path = self.content / "glossary.yaml"
        return dict(Document.read(path).data) if path.exists() else {}

    def encounter_files(self) -> list[Path]:
        return sorted(self.content.glob("encounters/*.yaml"))

    def empty(self, house_rules: HouseRules = None) -> Encounter:
        """The encounter that `generate` fills in."""
        built = self.builder(*self.builder.overriding(house_rules))
        return Encounter(self, f"A generated {built.encounter_word}", built.record, built.names)

    def read(self, document: Document, house_rules: HouseRules = None) -> Encounter:
        """Any `house_rules` override the file's own."""
        built = self.builder.read(document, self.name, house_rules)
        return Encounter(
            self,
            built.title,
            built.record,
            built.names,
            built.not_simulated(),
            list(dict.fromkeys(built.open_triggers)),
            list(dict.fromkeys(built.assumed_triggers)),
            built.bestiary.borrowed() if built.bestiary else [],
        )

    def bestiary(self, document: Document | None = None, *paths: Path | str) -> Bestiary:
        """What names mean in this file, with any more bestiary files or folders on top."""
        chain = party_chain(document) if document else []
        builder = self.builder
        return gather(self.name, builder.sheet_types, builder.party_file_keys, chain, paths)

    def bestiary_at_table(self, names: Names, party: Document | None = None) -> Bestiary:
        """What names mean in a fight that has begun, and in the file of someone who joins it.

        The fight's own bestiary files may have changed since it began, or gone.
        """
        chain = [Document({"bestiary": names.bestiaries}, subject="this fight's")]
        chain += party_chain(party) if party else []
        keys = self.builder.party_file_keys
        return gather(self.name, self.builder.sheet_types, keys, chain, skip_broken=True)

    def party_sheets(self, document: Document) -> list[Any]:
        """The validated sheets of a document's `party`."""
        source, under = party_list(document)
        with self.bestiary(document).in_force():
            sheets: list[Any] = source.validate(self.builder.party_type(), under)
        return sheets

    def action_name(self, action: int, layout: Layout | int = FIRST_LAYOUT) -> str:
        """What saves call the action that has this number in the layout."""
        return layout_of(self, layout).saved_name(action)

    def partners(self) -> dict[str, str]:
        """The characters that a solo player can start with, and a line about each."""
        sheets = self.builder.sheet_types[0].shipped()
        return {name: sheet.get("notes", "") for name, sheet in sheets.items()}

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        """For one of the partners or a party file, with no fitting. See also `beastmind.solo`."""
        written: JsonValue = str(party) if isinstance(party, Path) else {"based_on": party}
        sheets = self.party_sheets(Document({"party": written}))
        members = [sheet for sheet in sheets for _ in range(sheet.count)]
        return self.read(self.quick_encounter(written, members, seed))

    def quick_encounter(self, party: JsonValue, members: list[Any], seed: int) -> Document:
        """An encounter file with this `party`. By default each member gets one built-in foe."""
        rng, names = random.Random(seed), list(self.builder.sheet_types[-1].shipped())
        if not names:
            raise InputError(f"{self.title} has no built-in foes, so name an encounter file.")
        foes = [rng.choice(names) for _ in members]
        return Document({"name": "A quick fight", "party": party, "foes": foes})

    def load_scripts(self) -> object:
        """Import `scripts`. This must come before any kernel that runs a script is compiled."""
        return self.scripts

    def load_invariants(self) -> object:
        """Import `invariants`, likewise."""
        return self.invariants

    def check_ranges(self, fights: Fights) -> None:
        """Raise InputError unless it is safe to play on from these fights, which were on disk."""
        fields = Fields(fights.records)
        self.check_fields(fields)
        playing = Fights(self, fights.records, fields.under_way.nonzero()[0])
        if len(playing) and not playing.legal().any(axis=1).all():
            raise InputError("the fight is not over, yet there is nothing to choose.")

    def check_fields(self, fields: Fields) -> None:
        """Bound each of the game's own fields that its rules index, divide or loop by."""

    def as_a_duel(self, fight: Any) -> tuple[int, int]:
        """For the solver: how many bytes of the record are in use, and the round limit."""
        raise InputError(f"there is no solver for {self.title}.")
