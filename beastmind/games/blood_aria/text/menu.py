"""A player's turn as one choice, under keys that never change their meaning.

1 to 5 are the intents against the wanderer's main foe. The nth foe is also 10n + 1 to 10n + 5.
In a submenu, a number is a wanderer's place in the party.
"""

from dataclasses import replace

from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Side
from beastmind.rules.fights import Fights
from beastmind.rules.text.keys import entries_for, keys_by_place, place_on_side, with_submenus
from beastmind.rules.text.menus import Choice, Entry, Menu, entry_for
from beastmind.rules.text.narrator import legal_actions
from ..combat.cast import beats_after_this, creatures
from ..combat.legal import aimed
from ..scripts.first_key import main_foe
from ..state import Aimed, Fight, Phase, Plain
from .describe import describe, describe_reroll, held_outcome, risk
from .names import BloodAriaNames

GROUPS = {"g": (Aimed.GUARD, "Guard"), "a": (Aimed.AID, "Aid")}
INTENTS = {str(verb + 1): verb for verb in range(Aimed.READ + 1)}
EXITS = {"w": Plain.WITHDRAW, "y": Plain.YIELD, "d": Plain.DECLINE}
SAID_ELSEWHERE = ("outnumbered",)


def usual_choice(fight: Fight) -> int | None:
    """No reroll is offered if none could be better, or on a success before the last beat."""
    if fight.phase != Phase.REROLL:
        return None
    odds = describe_reroll(fight, fight.cast[fight.actor]).odds or {}
    good_enough = fight.held.margin >= 0 and beats_after_this(fight) > 0
    return int(Plain.SKIP) if good_enough or not odds["better"] else None


def _entry(key: str, choice: Choice) -> Entry:
    """In a menu, a roll for progress shows only whether it works."""
    odds, facts = choice.odds, [fact for fact in choice.facts if fact not in SAID_ELSEWHERE]
    if odds and "hit" in odds:
        odds, finishes = {"works": odds["hit"]}, odds["knockout"]
        if finishes:
            facts.insert(0, "finishes it" if finishes == odds["works"] else "may finish it")
    return entry_for(key, replace(choice, odds=odds, facts=tuple(facts)))


def turn_menu(names: BloodAriaNames, fights: Fights) -> Menu:
    fight: Fight = fights.first
    choices = {action: describe(names, fight, action) for action in legal_actions(fights)}
    actor = names.of(fight.actor)
    if fight.phase == Phase.REROLL:
        entries = [_entry("1", choices[Plain.SKIP]), _entry("b", choices[Plain.REROLL])]
        return Menu(f"As it stands, {actor} {held_outcome(fight)}.", entries, usual_choice(fight))
    if fight.phase == Phase.FIGHT_ON:
        stand = _entry("1", choices[Plain.FIGHT_ON])
        entries = [stand, _entry("y", choices[Plain.SKIP]), replace(stand, key="b", shown=False)]
        return Menu(f"Only blood will keep {actor} standing.", entries)
    if fight.phase == Phase.PRESS:
        keys = keys_by_place(fight, Side.PARTY, {"": Aimed.PRESS}, aimed) | {"w": Plain.FLEE}
        return Menu("", list(entries_for(keys, choices, _entry)))

    main = main_foe(fight)
    entries = _against_foes(fight, choices, main)
    if Plain.IGNORE_WOUND in choices:
        entries.append(_entry("b", choices[Plain.IGNORE_WOUND]))
    submenus = {
        key: keys_by_place(fight, Side.PARTY, {"": verb}, aimed)
        for key, (verb, _) in GROUPS.items()
    }
    for key, keys in submenus.items():
        group = entries_for(keys, choices, _entry)
        if len(keys) == 2:  # in a party of two, the target can only be the other wanderer
            entries += [replace(one, key=key) for one in group]
        elif group:
            entries.append(Entry(key, GROUPS[key][1], submenu=group))
    for key, verb in EXITS.items():
        if choice := choices.get(verb):
            price = {"w": " (costs reputation)", "y": " (costs a debt)"}.get(key, "")
            entries.append(Entry(key, choice.text + price, (choice.id,)))
    cost = risk(fight, fight.cast[main])
    heading = f"If it goes wrong against {names.of(main)}, that costs {cost}."
    keys = keys_by_place(fight, Side.FOES, INTENTS, aimed) | EXITS | {"b": Plain.IGNORE_WOUND}
    keys |= {key: aimed(verb, main) for key, verb in INTENTS.items()}
    return Menu(heading, entries, meanings=with_submenus(keys, submenus))


def _against_foes(fight: Fight, choices: dict[int, Choice], main: int) -> list[Entry]:
    def ways(slot: int) -> dict[int, Choice]:
        found = {verb + 1: choices.get(aimed(verb, slot)) for verb in range(Aimed.READ + 1)}
        found[1] = found[1] or found[Aimed.PARLEY + 1]  # a five-star creature cannot be struck
        return {number: choice for number, choice in found.items() if choice}

    entries = [_entry(str(number), choice) for number, choice in ways(main).items()]
    # The first line has named the foe, and the rest must leave room for their stakes.
    entries[1:] = [replace(entry, label=entry.label.split()[0]) for entry in entries[1:]]
    for slot in set_bits(creatures(fight)):
        for number, choice in ways(slot).items():
            entry = _entry(f"{place_on_side(fight, slot)}{number}", choice)
            entries.append(replace(entry, shown=slot != main and number == 1))
    return entries
