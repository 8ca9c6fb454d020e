"""The parts of a sheet's schema that every game shares."""

from typing import Annotated

from pydantic import Field

from beastmind.formats.schemas import NUMBER
from beastmind.rules.core import MAX_COMBATANTS

Count = Annotated[int, Field(ge=1, le=MAX_COMBATANTS), NUMBER]
