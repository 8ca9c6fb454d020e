"""Setting a puzzle, from the player's own mistakes or a generated fight, and marking it."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from beastmind.agents.playouts import Estimate
from beastmind.agents.roster import load_agent
from beastmind.analysis.decisions import actions_taken
from beastmind.analysis.hints import CandidateTurn, hint
from beastmind.analysis.playout_policy import STAND_IN
from beastmind.analysis.puzzles import LEAST_GAP, grade, only_turn
from beastmind.analysis.reasons import reason_for_turn
from beastmind.analysis.review import Review, review_of
from beastmind.errors import InputError
from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.session_settings import SessionSettings, SoloTerms
from beastmind.rules.text.menus import estimate
from beastmind.solo.matchups import matchup
from beastmind.solo.record import Position, Record
from beastmind.table.library import find_saved
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave

MOST_FIGHTS, MOST_STEPS = 60, 300  # that are played in search of a position
LEVEL = "expert"  # plays the foes in a generated one


class Puzzle(NamedTuple):
    fight: RecordedFight
    at: int  # the index in its history
    best: CandidateTurn
    opening: str


def note_mistakes(fight: RecordedFight, name: str, review: Review) -> None:
    """Keep the costly ones for puzzles, if this is the save of a fight in the player's record."""
    with suppress(InputError):
        known = Record.load(fight.rules.name)
        if name not in known.reviewed and any(one.save == name for one in known.results):
            with Record.changing(fight.rules.name) as record:
                record.reviewed.append(name)
                costly = (one for one in review.mistakes if one.cost >= LEAST_GAP)
                record.mistakes += [Position(name, one.at) for one in costly]


def _opened(name: str) -> RecordedFight:
    return RecordedFight.resume(FightSave(find_saved(name), read_only=True))


def _from_a_mistake(rules: Game) -> Puzzle | None:
    """The latest fight that was lost is searched first, if no review has done so."""
    record = Record.load(rules.name)
    lost = [one.save for one in record.results if one.own_play and not one.won]
    for name in [one for one in lost[-1:] if one not in record.reviewed]:
        with suppress(InputError):
            note_mistakes(fight := _opened(name), name, review_of(fight))
    while True:
        with Record.changing(rules.name) as record:
            if not (position := next((one for one in record.mistakes if not one.done), None)):
                return None
            position.done = True
        with suppress(InputError):  # the save is gone
            fight = _opened(position.save)
            if position.at < len(fight.history) and is_players_turn(
                then := fight.as_at(position.at)
            ):
                opening = f'You were here before, in "{fight.header.name}", and had a better turn.'
                return Puzzle(fight, position.at, hint(then)[0].turn, opening)


def is_players_turn(fight: LiveFight) -> bool:
    return fight.waiting == "choice" and not fight.actor_is_npc


def _generated(rules: Game, seed: int, on_progress: Callable[[], object]) -> Puzzle:
    """The party's turns are played now well and now badly, so that the positions vary."""
    rng, settings = random.Random(seed), SessionSettings(level=LEVEL, ally=None, manual=[])
    for _ in range(MOST_FIGHTS if rules.partners() else 0):
        terms: SoloTerms = {"kind": "quick", "partner": rng.choice([*rules.partners()])}
        seed, turn = rng.getrandbits(32), None
        fight = RecordedFight.begin(matchup(rules, terms, LEVEL, seed).encounter, seed, settings)
        player = rng.choice([STAND_IN, "novice"])
        while fight.waiting == "choice" and len(fight.history) < MOST_STEPS:
            if is_players_turn(fight) and fight.turn != turn:
                on_progress()
                turn = fight.turn
                if found := only_turn(fight):
                    opening = "One turn here is at least 10 points better than any other."
                    return Puzzle(fight, len(fight.history) - 1, found.turn, opening)
            fight.act(fight.suggest(load_agent(LEVEL if fight.actor_is_npc else player, rules)).id)
    raise InputError(f"no puzzle turned up in {rules.title}. Try again.")


def set_puzzle(
    rules: Game, seed: int, save: Callable[[], FightSave], on_progress: Callable[[], object]
) -> tuple[RecordedFight, str]:
    """A new fight that begins at the position, and what to tell the player."""
    source, at, best, opening = _from_a_mistake(rules) or _generated(rules, seed, on_progress)
    solution = [rules.layout.saved_name(action) for action in best.line]
    terms: SoloTerms = {"kind": "puzzle", "solution": solution, "answer": str(best)}
    settings = SessionSettings(
        level=source.history[at].settings["level"], ally=None, manual=[], solo=terms
    )
    return source.from_position(at, seed, settings, "A puzzle", save()), opening


def is_unanswered(fight: LiveFight) -> bool:
    terms = fight.settings.get("solo", {})
    return terms.get("kind") == "puzzle" and not terms.get("graded")


def check_may_help(fight: LiveFight) -> None:
    if is_unanswered(fight):
        raise InputError("in a puzzle, the first turn is yours alone.")


def _chance(figure: Estimate) -> str:
    return estimate(figure.value, figure.margin)


def mark(fight: RecordedFight) -> list[str]:
    """Judge the first turn that was taken, and add the first try at a puzzle to the record."""
    start, terms, layout = fight.as_at(0), fight.settings["solo"], fight.rules.layout
    numbers = {layout.saved_name(one): one for one in range(layout.actions(start.fights.rows()))}
    best = tuple(numbers[name] for name in terms["solution"])
    chosen = tuple(one.action for one in actions_taken(fight) if one.turn == start.turn)
    result = grade(start, best, chosen)
    with Record.changing(fight.rules.name) as record:
        record.puzzles.setdefault(str(fight.history[0].stream), result.is_solved)
    why = f'{start.actor}: "{reason_for_turn(start, best)}"'
    if not result.is_solved:
        verdict = f"Not this time. Your turn wins {_chance(result.chosen)}."
    else:
        verdict = f"Solved. Your turn wins {_chance(result.chosen)}, whatever the dice just did."
    return [verdict, f"The best is {terms['answer']}, which wins {_chance(result.best)}.", why]
