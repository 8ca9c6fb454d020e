"""Reading an adventure's sheets and fights, so that a campaign needs none of their files again."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import JsonValue

from beastmind.adventures.adventure import as_list
from beastmind.formats.documents import Document, MergedDocument, Where
from beastmind.formats.matching import spelling
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.game import Encounter
from beastmind.rules.parties import MAX_MEMBERS, Sheet, as_json
from beastmind.rules.party_files import party_chain, party_list, party_settings
from beastmind.rules.ruleset import ruleset

Place = tuple[Document, Where]


def _plain(data: object) -> Any:
    return json.loads(as_json(data))


def _needed_by(sheet: Sheet, borrowed: list[Any]) -> list[JsonValue]:
    """What of a bestiary travels with a member. House rules belong to each adventure."""
    text = spelling(
        json.dumps([sheet, [part.get("sheets") for part in borrowed]], ensure_ascii=False)
    )
    needed: list[JsonValue] = []
    for part in borrowed:
        used = {
            name: one
            for name, one in (part.get("conditions") or {}).items()
            if spelling(name) in text
        }
        kept = part | {"conditions": used, "house_rules": None}
        if kept := {key: value for key, value in kept.items() if value}:
            needed += [] if kept in needed else [kept]
    return needed


@dataclass(frozen=True)
class SheetReader:
    """It reads as an encounter in the adventure's folder would, with the keys of `every_fight`."""

    system: str
    document: Document  # the adventure
    shared: dict[str, Any] = field(default_factory=dict)  # by folded key

    def encounter(self, data: dict[str, Any], places: dict[str, Place]) -> Encounter:
        return ruleset(self.system).read(self._merged(data, places))

    def _merged(self, data: dict[str, Any], places: dict[str, Place]) -> Document:
        everywhere = {
            "": (self.document, ("every_fight",)),
            "bestiary": (self.document, ("bestiary",)),
        }
        return MergedDocument(data, self.document.path, places=everywhere | places)

    def alone(self, sheets: Any) -> dict[str, Any]:
        """The data of an encounter that only serves to read this party."""
        return self.shared | {"party": sheets, "foes": [adventure_rules(self.system).dummy_foe]}

    def with_bestiary(self, *more: object) -> "SheetReader":
        listed = [*as_list(self.shared.get("bestiary", [])), *more]
        return replace(self, shared=self.shared | {"bestiary": listed} if listed else self.shared)

    def members(self, place: Place, written: Any) -> dict[str, Sheet]:
        """A sheet for each one in a list, by name. Each holds whatever it needs of a bestiary."""
        game, rules = ruleset(self.system), adventure_rules(self.system)
        data = self.alone(written := as_list(written))
        encounter = self.encounter(data, {"party": place})
        document, shape = self._merged(data, {"party": place}), game.builder.sheet_types[0]
        bestiary, counts = (
            game.bestiary(document),
            [one.count for one in game.party_sheets(document)],
        )
        if sum(counts) > MAX_MEMBERS:
            place[0].fail(place[1], f"at most {MAX_MEMBERS} can go on an adventure.")
        labels, members = iter(encounter.names.combatants), {}
        for given, count in zip(written, counts, strict=True):
            sheet = shape.from_short_form(_plain(bestiary.written_out(given, shape)))
            if encounter.borrowed:
                alone = self.encounter(self.alone([sheet]), {"party": place})
                sheet = {key: sheet[key] for key in sheet if key != "bestiary"}
                sheet |= {"bestiary": needs} if (needs := _needed_by(sheet, alone.borrowed)) else {}
            for _ in range(count):
                label = next(labels).label
                members[label] = rules.member_sheet(sheet, label)
        return members

    def party(self) -> dict[str, Sheet]:
        """The document's `party`, with the settings and bestiaries of any party file."""
        game, (source, under) = ruleset(self.system), party_list(self.document)
        settings: list[JsonValue] = []
        for file, party in party_settings(
            self.document, self.system, game.builder.party_file_type()
        ):
            if "house_rules" in party.model_fields_set:
                file.fail(
                    ("house_rules",), 'an adventure takes "house_rules" from its own "every_fight".'
                )
            given = party.model_fields_set.intersection(game.builder.party_file_keys)
            settings += [{key: _plain(file.get(key))} for key in sorted(given)]
        files = party_chain(self.document)[1:]
        if settings:  # so that a mistake in them is given its own line
            self.encounter(self.alone(self.document.get("party")), {})
        named = game.bestiary(self.document).as_stored() if files else []
        return self.with_bestiary(*named, *settings).members((source, under), source.at(under))
