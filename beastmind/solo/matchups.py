"""Each kind of solo fight, from what the player asked for."""

import datetime
import json
from pathlib import Path
from typing import Any, NamedTuple

from beastmind.agents.roster import LEVELS
from beastmind.analysis.playout_policy import STAND_IN
from beastmind.errors import InputError
from beastmind.formats.saves import home
from beastmind.rules.fitting import Draft
from beastmind.rules.game import Encounter, Game
from beastmind.rules.session_settings import SoloTerms
from beastmind.solo.content import required, solo_content
from beastmind.solo.fitting import THE_ONLY_ONE, Fitter, Outcome, Player
from beastmind.solo.named_foes import named_fight
from beastmind.solo.partners import player_of
from beastmind.solo.quick_fights import CONFIRMATION, fair_fight, placed
from beastmind.solo.record import Record

DAILY_LEVEL = "veteran"
FIRST_AIM, LAST_AIM = 0.93, 0.62  # how often good play should beat the first rival, and the last
RIVALS_A_LEVEL = 2
REMEMBERED = 3  # fights, whose foes a quick fight avoids


class Matchup(NamedTuple):
    encounter: Encounter
    terms: SoloTerms = {}
    opening: list[str] = []  # to tell the player
    level: str | None = None  # in place of the player's choice
    seed: int | None = None  # likewise


class Rival(NamedTuple):
    name: str
    temperament: str
    trick: str
    level: str
    fight: dict[str, Any]


def rivals(rules: Game) -> list[Rival]:
    return [
        Rival(one["name"], one["temperament"], one["trick"], LEVELS[at // RIVALS_A_LEVEL], one)
        for at, one in enumerate(solo_content(rules).get("rivals", ()))
    ]


def today() -> str:
    return datetime.date.today().isoformat()


def daily_file(rules: Game) -> Path:
    return rules.content / "daily.jsonl"


def quick_or_lesson(rules: Game, partner: str) -> SoloTerms:
    """The lesson is for someone who has never finished a fight in this game."""
    record = Record.if_readable(rules.name)
    is_new = not (record.had_lesson or record.results or (home() / "streaks.json").exists())
    has_one = "lesson" in solo_content(rules) and len(player_of(rules, partner).members) == 1
    return {"kind": "lesson" if is_new and has_one else "quick", "partner": partner}


def following(rules: Game, terms: SoloTerms) -> SoloTerms:
    """What "next fight" means after this one."""
    climbs = terms["kind"] == "rival" and Record.load(rules.name).rivals_beaten < len(rivals(rules))
    return {"kind": "rival" if climbs else "quick", "partner": terms["partner"]}


def ideas_in(rules: Game, draft: Draft) -> list[str]:
    """How to fight each of the game's solo foes that is there."""
    bestiary, shape = rules.bestiary(), rules.builder.sheet_types[-1]
    ours = {one.entry.name for one in bestiary.lookup.solo_foes.sheets}
    names = dict.fromkeys(one["based_on"] for one in draft["foes"] if one.get("based_on") in ours)
    return [f"{name}: {bestiary.sheet(name, shape).get('notes', '')}" for name in names]


def _odds(outcome: Outcome, level: str) -> str:
    caveat = f" against {STAND_IN}, and master is harder" * (level == "master")
    return f"Good play wins {outcome} of the time{caveat}."


def _quick(player: Player, terms: SoloTerms, level: str, seed: int) -> Matchup:
    if "roles" not in solo_content(rules := player.rules):
        party = terms["partner"]
        return Matchup(
            rules.quick_fight(Path(party) if Path(party).is_absolute() else party, seed), terms
        )
    recent = Record.if_readable(rules.name).results[-REMEMBERED:]
    stale = {name for one in recent for name in one.foes}
    draft, encounter, outcome = fair_fight(player, level, seed, stale)
    return Matchup(
        encounter,
        terms | {"chance": outcome.wins},
        [*ideas_in(player.rules, draft), _odds(outcome, level)],
    )


def _lesson(player: Player, terms: SoloTerms) -> Matchup:
    fight = required(player.rules, "lesson", "lesson")["fight"]
    opening = ["This first fight is a gentle lesson."]
    return Matchup(player.against(fight), terms, opening, LEVELS[0])


def _named(player: Player, terms: SoloTerms, level: str, seed: int) -> Matchup:
    draft, encounter, drafted, remarks = named_fight(
        player, terms["foes"], terms.get("bestiaries", []), seed
    )
    chance = Fitter(player, STAND_IN, level, seed).measure(encounter, CONFIRMATION).wins
    return Matchup(
        encounter,
        terms | {"drafted": drafted, "chance": chance},
        [*ideas_in(player.rules, draft), *remarks],
    )


def _rival(player: Player, terms: SoloTerms) -> Matchup:
    """The next one, or one who has been beaten. A rematch has the same numbers."""
    ladder, beaten = rivals(player.rules), Record.load(player.rules.name).rivals_beaten
    if not ladder:
        raise InputError(f"{player.rules.title} has no ladder.")
    at = terms.get("rival", min(beaten, len(ladder) - 1))
    if not 0 <= at <= min(beaten, len(ladder) - 1):
        raise InputError("the ladder is climbed one rival at a time.")
    rival, fitter = ladder[at], Fitter(player, STAND_IN, ladder[at].level, at)
    grounds = solo_content(player.rules)["grounds"]
    ground = rival.fight if "keys" in rival.fight else grounds[at % len(grounds)]
    draft = placed(player, rival.fight["foes"], ground) | {"name": rival.name}
    aim = FIRST_AIM + (LAST_AIM - FIRST_AIM) * at / (len(ladder) - 1)
    _, encounter, _ = fitter.fit(draft, aim, range(len(draft["foes"])), THE_ONLY_ONE)
    outcome = fitter.measure(encounter, CONFIRMATION)
    opening = [f"Rival {at + 1} of {len(ladder)}: {rival.name}. {rival.temperament}", rival.trick]
    terms = terms | {"rival": at, "chance": outcome.wins}
    return Matchup(encounter, terms, [*opening, _odds(outcome, rival.level)], rival.level)


def _daily(rules: Game, date: str) -> Matchup:
    """The fights were found in advance, since a search could differ from machine to machine."""
    if not daily_file(rules).exists():
        raise InputError(f"{rules.title} has no fight of the day.")
    day, rows = (
        datetime.date.fromisoformat(date).toordinal(),
        daily_file(rules).read_bytes().splitlines(),
    )
    row = json.loads(rows[day % len(rows)])
    encounter = player_of(rules, row["partner"]).against(row["fight"])
    terms: SoloTerms = {
        "kind": "daily",
        "date": date,
        "partner": row["partner"],
        "chance": row["chance"],
    }
    opening = [
        f"The fight of {date}. Everyone gets the same partner, foes and dice.",
        *ideas_in(rules, row["fight"]),
    ]
    return Matchup(encounter, terms, opening, DAILY_LEVEL, day)


def matchup(rules: Game, terms: SoloTerms, level: str, seed: int) -> Matchup:
    if terms["kind"] == "daily":
        return _daily(rules, terms.get("date") or today())
    player = player_of(rules, terms["partner"])
    match terms["kind"]:
        case "lesson":
            return _lesson(player, terms)
        case "named":
            return _named(player, terms, level, seed)
        case "rival":
            return _rival(player, terms)
    return _quick(player, terms, level, seed)
