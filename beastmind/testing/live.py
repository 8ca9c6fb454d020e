"""Checks of a game's files and text, on single fights as a player meets them."""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from beastmind.formats.documents import Document
from beastmind.rules.core import Suite
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter, Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.party_files import declared_system
from beastmind.rules.registry import system_named
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.testing.simulated import generated, require

STEPS = 80  # of each fight
RESERVED_KEYS = {"u", "q", "l", "h", "?"}


def _encounters(game: Game) -> Iterator[Encounter]:
    for path in game.encounter_files():
        yield load_encounter(path, game.name)
    for seed, partner in enumerate(game.partners()):
        yield game.quick_fight(partner, seed)


def check_encounters(game: Game) -> None:
    found_in = system_named(game.name).folder
    require(found_in == game.folder, f"the entry point must name a module in {game.folder}.")
    for path in game.encounter_files():
        named = declared_system(Document.read(path))
        is_known = named == game.name or system_named(game.name).built_in
        require(is_known, f'{path.name} must say "system: {game.name}".')
    require(any(_encounters(game)), "add a file to content/encounters, or a built-in sheet.")
    for encounter in _encounters(game):
        game.check_ranges(Fights.set_up(encounter, 1, new_tray(0)))
    fight = generated(game, Suite.VARIED, game.team_sizes).first
    narrator = game.narrator(game.empty().names.with_stand_ins(fight))
    require(narrator.combatants(fight), "the narrator must list a generated fight's combatants.")


def check_menus(game: Game) -> None:
    rng = random.Random(0)
    for encounter in _encounters(game):
        fight = RecordedFight.begin(encounter, 7, {})
        while fight.waiting != "over" and len(fight.history) < STEPS:
            fight.narrator.refusals(fight.fights)
            if fight.side == "foes":
                fight.act(rng.choice(fight.choices()).id)
                continue
            keys = [entry.key for entry in fight.menu().entries]
            require(len(set(keys)) == len(keys), f"a menu's keys must differ, unlike {keys}.")
            require("1" in keys, "every menu needs the key 1, for an ordinary turn.")
            require(not RESERVED_KEYS & set(keys), f"no menu may use {sorted(RESERVED_KEYS)}.")
            entry = rng.choice(fight.menu().entries)
            while entry.submenu:
                entry = rng.choice(entry.submenu)
            require(entry.plan, f'the menu entry "{entry.label}" needs a plan or a submenu.')
            for action in entry.plan:
                fight.act(action)


def _faces_rolled_by(fight: LiveFight, action: int) -> list[int]:
    tray = new_tray()
    tray.stream, tray.logging = fight.now.stream, True
    fight.fights.copy().step(action, tray)
    return [int(event.value) for event in tray.events[: tray.event_count] if event.kind == DIE]


def _act_with_both_kinds_of_dice(fight: LiveFight, action: int) -> None:
    """Take the action, and on a copy take it again with the same faces handed in."""
    manual = LiveFight(fight.rules, [replace(fight.now, settings={"manual": ["party", "foes"]})])
    faces = _faces_rolled_by(fight, action)
    lines = manual.act(action)
    while manual.roll:
        count = manual.roll["dice"]
        lines += manual.hand_in(faces[:count])
        del faces[:count]
    expected = fight.act(action)
    same = not faces and manual.combatants() == fight.combatants()
    require(same, "handed-in dice must give the same fight. Roll each die with `throw`.")
    require(lines == expected, "handed-in dice must give the same text: events only add lines.")


def check_dice_and_saves(game: Game) -> None:
    rng = random.Random(0)
    for encounter in _encounters(game):
        with TemporaryDirectory() as folder:
            save = FightSave.create("check", Path(folder, "fight.jsonl"))
            with closing(RecordedFight.begin(encounter, 6, {}, save)) as fight:
                while fight.waiting != "over" and len(fight.history) < STEPS:
                    _act_with_both_kinds_of_dice(fight, rng.choice(fight.choices()).id)
            with closing(RecordedFight.resume(FightSave(save.path))) as resumed:
                require(resumed.history == fight.history, "a save must restore the same fight.")
