"""A bestiary's sheet as an entry that fits into any encounter."""

from pydantic import JsonValue

from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.lookup import Shape
from beastmind.rules.sheets.sources import as_plain_data

OF_ONE_FIGHT = ("zone", "protects")  # they name things that another fight does not have


def standing_alone(bestiary: Bestiary, shape: Shape, name: str) -> dict[str, JsonValue]:
    sheet = bestiary.sheet(name, shape)
    if not sheet.keys() & OF_ONE_FIGHT:
        return {"based_on": name}
    return dict(as_plain_data({key: sheet[key] for key in sheet if key not in OF_ONE_FIGHT}))
