"""Reading a binder's home-made items."""

from contextlib import suppress

from beastmind.formats.documents import Where
from beastmind.rules.sheets.builder import Listing
from ..state import HOME_MADE_ITEMS, Binder
from ..text.names import BeastNames
from .effects import EffectBuilder, range_of
from .phrases import Part, read_phrase
from .schema import ItemSheet


class ItemBuilder(EffectBuilder):
    def read_item(
        self, listing: Listing, where: Where, item: ItemSheet, binder: Binder, names: BeastNames
    ) -> None:
        document, owner = listing.document, listing.sheet.binder.name
        parts = self.parts_of(document, where, item.effect) or self._as_an_effect(item.name)
        if not parts:
            self.skip(owner, [item.name])
            return
        self.keep_prose(owner, item.name, parts)
        number, effects = self.read_effects(document, where, item, parts, listing.side)
        if item.name in names.home_made_items:
            record = binder.home_made_items[names.home_made_items.index(item.name)]
            if record.effect != number:
                document.fail(
                    where, f'two items are named "{item.name}", but their effects differ.'
                )
        elif len(names.home_made_items) == HOME_MADE_ITEMS:
            cause = f"a binder can have at most {HOME_MADE_ITEMS} items with effects of their own."
            document.fail(where, cause)
        else:
            record = binder.home_made_items[len(names.home_made_items)]
            names.home_made_items.append(item.name)
        record.effect, record.range = number, range_of(item.range, effects.targets)  # type: ignore[assignment]
        record.count += item.count

    def _as_an_effect(self, name: str) -> list[Part]:
        """An item with no `effect` may be named by one that has a number, as `heal 8` is."""
        with suppress(ValueError):
            parts = read_phrase(name, ())
            if all(part.amount and part.kind in ("damage", "heal", "shield") for part in parts):
                return parts
        return []
