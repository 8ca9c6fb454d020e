"""A yes-or-no oracle and twists, for a player who runs their own story."""

import random
import re
from typing import Annotated

from pydantic import Field

from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.formats.folders import home
from beastmind.formats.matching import spelt_as
from beastmind.formats.schemas import NUMBER, File, Name, Several, Text
from beastmind.solo.content import shared

MAX_NOTE = 1000  # characters
EVEN = 50
SLOT = re.compile(r"\{([^{}]*)\}")
HELP = "note TEXT adds to your journal. So do oracle [likely|30%] QUESTION, and twist."
Entries = Annotated[Several[Text], Field(min_length=1)]


class Tables(File):
    format: Annotated[int, Field(ge=1, le=1), NUMBER] = 1
    odds: dict[Name, Annotated[int, Field(ge=1, le=99), NUMBER]] = {}
    twists: Entries = []
    tables: dict[Name, Entries] = {}


def tables() -> Tables:
    """Ours, with any of the player's own in their place."""
    ours, path = Tables(**shared("oracle")), home() / "oracle.yaml"
    if not path.exists():
        return ours
    own = (document := Document.read(path)).validate(Tables)
    kept = {name: rows for name, rows in ours.tables.items() if not spelt_as(name, own.tables)}
    ours.odds, ours.twists, ours.tables = (
        own.odds or ours.odds,
        own.twists or ours.twists,
        kept | own.tables,
    )
    for at, text in enumerate(own.twists):
        for name in SLOT.findall(text):
            document.match_option(("twists", at), name, ours.tables, "table")
    return ours


def twist(rng: random.Random) -> str:
    known = tables()
    text = SLOT.sub(
        lambda slot: rng.choice(known.tables[spelt_as(slot[1], known.tables)[0]]),
        rng.choice(known.twists),
    )
    return f"A twist: {text[:1].upper()}{text[1:]}"


def answer_to(roll: int, chance: int) -> str:
    """For a d100. The outer fifth of each answer is emphatic, and the inner fifth has a catch."""
    word, depth, room = (
        ("Yes", chance - roll, chance)
        if roll <= chance
        else ("No", roll - chance - 1, 100 - chance)
    )
    fifth = room // 5
    return (
        f"{word}, but..."
        if depth < fifth
        else f"{word}, and..."
        if depth >= room - fifth
        else f"{word}."
    )


def ask(typed: str, rng: random.Random) -> list[str]:
    """`typed` is a question, which may begin with its odds. A double also brings a twist."""
    first, _, rest = typed.partition(" ")
    odds, chance, question = tables().odds, EVEN, typed
    if named := spelt_as(first.rstrip(":,"), odds):
        chance, question = odds[named[0]], rest
    elif share := re.fullmatch(r"([0-9]{1,9})%[:,]?", first):
        chance, question = int(share[1]), rest
    if not 0 < chance < 100:
        raise InputError("the odds of a yes are from 1% to 99%.")
    roll = rng.randint(1, 100)
    asked = f"{question.rstrip('? ')}? " if question else ""
    said = f"{asked}The oracle rolls {roll} against {chance}%: {answer_to(roll, chance)}"
    return [said[0].upper() + said[1:], *([twist(rng)] if roll % 11 == 0 else [])]


def story_lines(line: str, seed: object) -> list[str] | None:
    """What `note TEXT`, `oracle QUESTION` or `twist` adds to the journal. None for another line."""
    typed = re.fullmatch(r"(note|oracle|twist)\b:?\s*(.*)", line, re.IGNORECASE | re.DOTALL)
    if not typed:
        return None
    command, text = typed[1].lower(), printable(" ".join(typed[2].split()))
    if len(text) > MAX_NOTE or (command == "note" and not text):
        raise InputError(f"a note is 1 to {MAX_NOTE:,} letters, as in: note The bridge is out.")
    rng = random.Random(str(seed))
    return [text] if command == "note" else ask(text, rng) if command == "oracle" else [twist(rng)]
