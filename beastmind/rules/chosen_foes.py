"""A fight against foes that a player has named, as in `--foe "2 Leech"`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import JsonValue

from beastmind.errors import InputError
from beastmind.formats.documents import Document, Where
from beastmind.formats.parsing import LocatedError
from beastmind.formats.schemas import MAX_NAME
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.encounters import games_for
from beastmind.rules.game import Encounter, Game
from beastmind.rules.labels import count_and_name
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.lookup import Shape
from beastmind.rules.sheets.sources import as_plain_data
from beastmind.rules.text.menus import listed

OF_ONE_FIGHT = ("zone", "protects")  # they name things that this fight does not have


def _name_and_count(bestiary: Bestiary, shape: Shape, typed: str) -> tuple[str, int | None]:
    count, name = count_and_name(typed, lambda one: bestiary.lookup.find(one, shape))
    if count is not None and not 1 <= count < MAX_COMBATANTS:
        raise InputError(f"the count of a foe is from 1 to {MAX_COMBATANTS - 1}, not {count}.")
    try:
        found = bestiary.find(name, shape)
    except LocatedError:
        raise
    except InputError as error:
        advice = "--foe takes a name that `beastmind bestiary` lists, or one in --bestiary FILE."
        raise InputError(f"{error} {advice}") from None
    return found if isinstance(found, str) else found.entry.name, count


def standing_alone(bestiary: Bestiary, shape: Shape, name: str) -> dict[str, JsonValue]:
    """An entry for `foes` that needs nothing else of the encounter."""
    sheet = bestiary.sheet(name, shape)
    if not sheet.keys() & OF_ONE_FIGHT:
        return {"based_on": name}
    return dict(as_plain_data({key: sheet[key] for key in sheet if key not in OF_ONE_FIGHT}))


@dataclass(frozen=True)
class ChosenFoes:
    typed: Sequence[str]
    bestiaries: Sequence[Path]

    def _foes(self, rules: Game, party: Document | None) -> dict[str, JsonValue]:
        bestiary, shape = rules.bestiary(party, *self.bestiaries), rules.builder.sheet_types[-1]
        with bestiary.in_force():
            wanted = [_name_and_count(bestiary, shape, one) for one in self.typed]
            foes = [
                standing_alone(bestiary, shape, name) | ({"count": count} if count else {})
                for name, count in wanted
            ]
        paths: list[JsonValue] = [os.path.abspath(path) for path in self.bestiaries]
        paths = ([] if all("based_on" in foe for foe in foes) else bestiary.borrowed()) + paths
        title = listed([*dict.fromkeys(name for name, _ in wanted)])
        return {"name": f"Against {title}"[:MAX_NAME], "bestiary": paths, "foes": [*foes]}

    def game(self, system: str | None) -> Game:
        """The first game that has all of these foes."""
        errors: list[InputError] = []
        for rules in games_for(system, self.bestiaries):
            try:
                self._foes(rules, None)
            except InputError as error:
                errors.append(error)
            else:
                return rules
        # The game that came nearest has the best advice.
        raise min(errors, key=lambda one: ("Choose from" in str(one), " is for " in str(one)))

    def fight(self, rules: Game, party: str | Path) -> Encounter:
        """For one of the partners, or for the party in a file."""
        written: JsonValue = str(party) if isinstance(party, Path) else {"based_on": party}
        data = {"party": written} | self._foes(rules, Document({"party": written}))
        return rules.read(_Options(data))


class _Options(Document):
    """No file holds this encounter, so an error can only point to the option."""

    def place(self, where: Where) -> str:
        return "--foe"
