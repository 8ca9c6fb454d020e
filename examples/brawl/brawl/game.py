"""Brawl as a `Game`: its files, its text, what an agent observes, and what the scripts ask."""

from enum import IntEnum
from pathlib import Path

from pydantic import Field

from beastmind import Game
from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import implements
from beastmind.policies import questions
from beastmind.rules import core
from beastmind.rules.layout import Layout
from beastmind.rules.sheets.builder import Builder
from beastmind.rules.sheets.schema import EncounterFile, Roster, SimpleSheet
from beastmind.rules.text.narrator import Narrator
from beastmind.rules.text.transcript import Transcript
from brawl.rules import FIGHT, Aimed, Brawler, Fight, Happened, Plain, damage_of, roll_needed

General = IntEnum("General", ["ROUND"], start=0)
Row = IntEnum("Row", ["ALLY", "ENEMY", "ACTOR", "HP", "POWER", "DUCKING", "OFF_BALANCE"], start=0)
GENERAL_SIZE, ROW_SIZE = len(General), len(Row)
VERBS = questions.Verbs(
    attack=bit(Aimed.JAB) | bit(Aimed.HAYMAKER), defend=bit(Plain.DUCK), flee=bit(Plain.FLEE)
)


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: core.Features) -> None:
    out[General.ROUND] = core.scaled(fight.round_number, 10)
    for slot in range(fight.count):
        brawler = fight.combatants[slot]
        if brawler.status == core.Status.ACTIVE:
            row = out[GENERAL_SIZE + slot * ROW_SIZE :]
            core.observe_identity(row, brawler, fight.combatants[fight.actor])
            row[Row.HP] = core.scaled(brawler.hp, 10)
            row[Row.POWER] = core.scaled(brawler.power, 3)
            row[Row.DUCKING] = brawler.ducking
            row[Row.OFF_BALANCE] = brawler.off_balance


@implements(questions.verbs, FIGHT)
def verbs(fight: Fight) -> questions.Verbs:
    return VERBS


@implements(questions.expected_damage, FIGHT)
def expected_damage(fight: Fight, actor: Brawler, verb: int, target: Brawler) -> float:
    return (7 - roll_needed(verb, target)) / 6 * min(damage_of(verb, actor), target.hp)


class BrawlerSheet(SimpleSheet):  # a key is copied to the Brawler field of the same name
    bestiary = Path(__file__).parent / "content" / "bestiary.yaml"
    power: int = Field(2, ge=1, le=20)


class BrawlFile(EncounterFile):
    foes: Roster[BrawlerSheet]


class BrawlBuilder(Builder):
    fight_type = Fight
    sheet_types = (BrawlerSheet,)
    file_type = BrawlFile


class BrawlTranscript(Transcript):
    templates = {
        Happened.DUCKED: "{who} ducks.",
        Happened.FLED: "{who} runs for the door.",
        Happened.MISSED: "{who} swings at {target} {dice} and misses.",
        Happened.HIT: "{who} hits {target} {dice} for {second}.",
        Happened.FELL: "{who} is out cold.",
    }


class BrawlNarrator(Narrator):
    transcript = BrawlTranscript
    die_sides = 6


class Brawl(Game):
    name = "brawl"
    layout = Layout(General, Row, Plain, Aimed)
    builder = BrawlBuilder
    narrator = BrawlNarrator


GAME = Brawl()
