"""Slots for the creatures that can be summoned. They wait unseen, as reinforcements do."""

from collections import Counter, deque
from functools import cache
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import nearest, spelt_as
from beastmind.formats.parsing import LocatedError
from beastmind.jit.bitsets import bit
from beastmind.jit.records import blank, copy_record
from beastmind.rules.core import MAX_COMBATANTS, Side
from beastmind.rules.encounter_events import include_in_events
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.sheets.builder import Listing
from ..combat.beasts import take_slot
from ..combat.effects import numbered_effects
from ..state import ATTACKS, FIRST_HOME_MADE, FIRST_SPECIAL, ZERO_POWER, Beast, Fight, Item
from ..text.names import ArcanaNames, BeastNames
from .forms import BeastBuilder
from .schema import BeastSheet


def summon_uses(fight: Fight, beast: Beast) -> Counter[int]:
    """The most times that the beast can still use each effect that summons, by its number."""
    uses: Counter[int] = Counter()
    for form in beast.forms[: beast.top_stage + 1]:
        for which in range(FIRST_SPECIAL, ATTACKS):
            left = max(0, int(form.special_uses) - int(beast.uses_spent))
            most = left + int(beast.binder.items[Item.REFRESH])
            once = int(not beast.zero_power_spent)
            uses |= {int(form.attacks[which].effect): once if which == ZERO_POWER else most}
    for item in beast.binder.home_made_items:
        uses[int(item.effect)] += int(item.count)
    return Counter({n: uses[n] for n in +uses if numbered_effects(fight, n).summon_count})


def put_in_waiting(
    fight: Fight, names: ArcanaNames, creature: Beast, own: BeastNames, side: Side, taken: list[str]
) -> int:
    """Give a creature the next slot, and a label that is not `taken`. Returns the slot."""
    slot = int(fight.count)
    own.label = next_label(f"{unnumbered(own.name)} 1", taken)
    own.binder = own.binder and next_label(own.binder, taken)
    creature.guest = side == Side.PARTY
    names.put(slot, own)
    copy_record(fight.beasts[slot], creature)
    take_slot(fight, slot, side, 0)
    include_in_events(fight, [one.name for one in names.combatants], slot)
    fight.count += 1
    return slot


class SummonBuilder(BeastBuilder):
    def reserve_summons(self) -> None:
        """Give each use a slot, sharing out what room there is. Call it once all are in."""
        if not any(names.summons for names in self.names.effects):
            return
        wanted = deque(use for slot in range(self.fight.count) for use in self._wanted(slot))
        summoned_by = cache(self._summoned_by)
        while wanted:
            number, left = wanted.popleft()
            effects = numbered_effects(self.fight, number)
            listings = summoned_by(number)
            if self.fight.count + len(listings) <= MAX_COMBATANTS:
                for listing in listings:
                    effects.summons |= bit(slot := self._reserve(listing))
                    wanted += self._wanted(slot)
                wanted += [(number, left - 1)] * (left > 1)
            elif not effects.summons:
                names = ", ".join(listing.sheet.title for listing in listings)
                self.unused[f"Summoning {names}: the fight is full"] = None

    def _wanted(self, slot: int) -> list[tuple[int, int]]:
        return list(summon_uses(self.fight, self.fight.beasts[slot]).items())

    def _summoned_by(self, number: int) -> list[Listing]:
        names = self.names.effects[number - FIRST_HOME_MADE]
        document, where = self.summoned_at[number]
        return [self._named(document, where, name, Side(names.side)) for name in names.summons]

    def _named(self, document: Document, where: Where, name: str, side: Side) -> Listing:
        """One of the foes, or else a sheet from a bestiary."""
        foes = {one.sheet.title: one for one in self.listings if one.side == Side.FOES}
        if found := spelt_as(name, foes):
            listing = foes[found[-1]]
        else:
            try:
                BeastSheet.sheet_named(name)
            except LocatedError:
                raise
            except InputError:
                meant = nearest(name, [*BeastSheet.built_in(), *foes])
                advice = f'Did you mean "{meant}"?' if meant else 'Add one to a "bestiary".'
                document.fail(where, f'there is no sheet for "{name}" to summon. {advice}')
            source = Document({"based_on": name}, subject=f"{document.place(where)}: {name}")
            listing = self.traced(Listing(source, (), source.validate(BeastSheet), side))
        alone = {"count": 1, "leader": False, "protects": None, "hidden": False}
        return listing._replace(sheet=listing.sheet.model_copy(update=alone), side=side)

    def _reserve(self, listing: Listing) -> int:
        creature = blank(Beast)
        own: Any = self.read_combatant(creature, listing)
        taken = [name for one in self.names.combatants for name in (one.label, one.binder) if name]
        self.listings.append(listing)
        return put_in_waiting(self.fight, self.names, creature, own, listing.side, taken)
