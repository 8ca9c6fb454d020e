"""What a finished solo fight adds to the record, the ladder and the partner."""

import time

from beastmind.agents.roster import LEVELS
from beastmind.analysis.decisions import actions_taken
from beastmind.rules.labels import unnumbered
from beastmind.rules.session_settings import SoloTerms
from beastmind.solo.matchups import rivals
from beastmind.solo.partners import OwnPartner
from beastmind.solo.record import Record, Result
from beastmind.table.recorded_fight import RecordedFight

ENDINGS = {"party": "won", "foes": "lost", "standoff": "drew"}


def is_own_play(fight: RecordedFight) -> bool:
    """Whether the player made most of their first member's choices."""
    own = [taken.by_person for taken in actions_taken(fight) if taken.turn[0] == 0]
    return 2 * sum(own) > len(own)


def key_of(fight: RecordedFight) -> str:
    assert fight.save
    return f"{fight.save.path.stem} {fight.history[0].stream}"


def own_partner(fight: RecordedFight) -> OwnPartner | None:
    return OwnPartner.at(fight.rules, fight.settings.get("solo", {}).get("partner", ""))


def _line_to_share(fight: RecordedFight, date: str, is_replay: bool) -> str:
    own, help_taken = fight.combatants()[0], []
    help_taken += ["a replay"] * is_replay + ["with undo"] * fight.has_undone
    help_taken += ["played by the AI"] * (not is_own_play(fight))
    left = f", with {max(0, own.hp):g}/{own.max_hp:g} left" * (fight.winner == "party")
    result = f"{own.name} {ENDINGS[str(fight.winner)]} in {fight.clock.lower()}{left}"
    return (
        f"beastmind {date}, {fight.rules.title}: {result} ({', '.join(help_taken) or 'first try'})."
    )


def _result(fight: RecordedFight, terms: SoloTerms, record: Record) -> Result:
    """A fight is rated only if nothing told the player what the dice would do."""
    assert fight.save and fight.winner
    date, own_play, level = terms.get("date"), is_own_play(fight), fight.settings["level"]
    is_replay = bool(date and record.daily(date))
    is_even = all(one.settings["level"] == level in LEVELS for one in fight.history)
    is_rated = (
        own_play and is_even and not (fight.has_undone or is_replay or fight.settings["ally"])
    )
    return Result(
        key_of(fight),
        fight.save.path.stem,
        time.time(),
        terms.get("kind", ""),
        fight.header.name,
        fight.names.of(0),
        level,
        fight.winner,
        own_play,
        terms.get("chance") if is_rated else None,
        terms.get("rival"),
        date,
        _line_to_share(fight, date, is_replay) if date else "",
        [*{unnumbered(one.name): None for one in fight.combatants() if one.side == "foes"}],
    )


def _on_the_ladder(fight: RecordedFight, result: Result, beaten: int) -> list[str]:
    if result.rival != beaten or not result.won:
        return []
    if not result.own_play:
        return ["The AI played most of that, so the ladder stays as it was."]
    ladder = rivals(fight.rules)
    if beaten + 1 == len(ladder):
        return [f"{ladder[beaten].name} was the last. You are at the top of the ladder."]
    following = ladder[beaten + 1]
    return [f"{ladder[beaten].name} is beaten. Next is {following.name}, at {following.level}."]


def record_result(fight: RecordedFight) -> list[str]:
    """A fight counts once, by how it first ended. Returns what to tell the player."""
    terms = fight.settings.get("solo", {})
    if not fight.save or terms.get("kind") == "puzzle" or fight.settings.get("retried"):
        return []
    with Record.changing(fight.rules.name) as record:
        if any(one.key == key_of(fight) for one in record.results):
            return []
        result = _result(fight, terms, record)
        said = _on_the_ladder(fight, result, record.rivals_beaten)
        before = record.rating if result.chance else None
        record.results.append(result)
    if before:
        now = record.rating
        said.append(f"Your rating is {now} ({round(now.value) - round(before.value):+}).")
    if partner := own_partner(fight):
        said += partner.after_fight(fight, result.key, result.won and result.own_play)
    return [*said, *filter(None, [result.line])]
