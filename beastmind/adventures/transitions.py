"""An adventure as a state machine: its state, the options in each state, and where they lead.

Nothing here rolls dice or plays a fight. The caller says how they went, so the live game, the
environment and the autopilot's search all follow the same rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from beastmind.adventures.adventure import LOST, Adventure
from beastmind.adventures.schema import (
    ABANDONED,
    DEFEAT,
    SEASONED,
    VICTORY,
    Consequences,
    SceneChoice,
)
from beastmind.rules import adventuring
from beastmind.rules.adventuring import FAILURE, SUCCESS, Flags, Line, Narration, Progress, TaskStep
from beastmind.rules.parties import Party, Sheet, as_json
from beastmind.rules.rulings.referee import referee

TITLE, STORY, CHOSEN, RULE = "title", "story", "chosen", "rule"  # the kinds of `Line`
DICE, RETOLD = "dice", "retold"  # a roll in figures for the screen, and in words for a journal


@dataclass(frozen=True)
class State:
    scene: str
    party: Party
    flags: Flags = frozenset()
    spent: tuple[int, ...] = ()  # the indices of this scene's choices that have been made
    choice: int | None = None  # the index of the choice whose task or fight is under way
    progress: Progress = field(default_factory=dict)
    ending: str | None = None


class Transition(NamedTuple):
    """A new state, and the text to show on the way to it."""

    state: State
    said: tuple[Line, ...] = ()

    def saying(self, kind: str, *lines: str | None) -> "Transition":
        return Transition(self.state, (*self.said, *((kind, line) for line in lines if line)))

    def changing(self, **changes: object) -> "Transition":
        return Transition(replace(self.state, **changes), self.said)  # type: ignore[arg-type]

    def with_party(self, party: Party, lines: Sequence[str]) -> "Transition":
        return self.changing(party=party).saying(RULE, *lines)


Option = adventuring.Option[Transition]
Prompt = adventuring.Prompt[Option]


def party_of(system: str, sheets: dict[str, Sheet]) -> Party:
    return Party(system, as_json(sheets))


def return_home(party: Party) -> Party:
    """After an adventure its companions leave, and the members who dropped out are back."""
    everyone = party.sheets | party.notes.get("away", {})
    leaving = party.notes.get("companions", ())
    order = [*party.notes.get("order", ()), *everyone]
    sheets = {name: everyone[name] for name in order if name in everyone and name not in leaving}
    status = {name: own for name, own in party.status.items() if name not in leaving}
    return replace(party.with_sheets(sheets), status=status).with_notes(away={}, companions=[])


def start_adventure(adventure: Adventure, party: Party) -> Transition:
    party = return_home(party)
    party = replace(party, every_fight=adventure.every_fight, house_rules=adventure.house_rules)
    joining = {name: one for name, one in adventure.companions.items() if name not in party.members}
    party = party.with_notes(order=list(party.members), companions=list(joining))
    party = party.with_sheets(party.sheets | joining)
    if party.notes.get("abandoned"):  # or giving up would be a free way to recover
        party = party.with_notes(abandoned=False)
    else:
        party = adventure.rules.start_adventure(party)
    flags = frozenset([SEASONED] if party.notes.get("victories") else [])
    return _enter(adventure, Transition(State(adventure.start, party, flags)), adventure.start)


def _narrate(move: Transition, narration: Narration | None) -> Transition:
    if narration and narration.set:
        move = move.changing(flags=move.state.flags.union(narration.set))
    return move.saying(STORY, narration.text) if narration else move


def _apply(adventure: Adventure, move: Transition, effects: Consequences | None) -> Transition:
    move = _narrate(move, effects)
    if effects and effects.rest and move.state.party.members:
        move = move.with_party(*adventure.rules.rest(move.state.party, effects.rest))
    if effects and move.state.party.members:
        move = move.with_party(*adventure.rules.apply_effects(move.state.party, effects))
        move = move.with_party(*adventure.rules.retire(move.state.party))
    return move


def _recover(adventure: Adventure, move: Transition) -> Transition:
    """Take the game's usual rest, if the party has not rested since its latest fight."""
    party, usual = move.state.party, next(iter(referee(adventure.system).rests))
    if party.members and not party.notes.get("rested", True):
        move = move.with_party(*adventure.rules.rest(party, usual))
    return move


def _end(adventure: Adventure, move: Transition, ending: str, why: str | None = None) -> Transition:
    move = _recover(adventure, move).saying(STORY, why).changing(ending=ending, choice=None)
    party = move.state.party
    wins = party.notes.get("victories", 0) + (ending == VICTORY)
    return move.changing(party=party.with_notes(victories=wins))


def abandon(adventure: Adventure, state: State, from_a_fight: Party | None) -> Transition:
    """Give up. The party keeps its gains and losses, including those of a fight under way."""
    party = adventure.rules.after_fight(from_a_fight) if from_a_fight else state.party
    move = Transition(replace(state, party=party.with_notes(abandoned=True)))
    return _end(adventure, move, ABANDONED, "The party turns for home.")


def _enter(adventure: Adventure, move: Transition, name: str) -> Transition:
    scene = adventure.scenes[name]
    move = move if scene.extended else _recover(adventure, move)
    move = move.changing(scene=name, spent=(), progress={}).saying(TITLE, adventure.title(name))
    move = _apply(adventure, move, scene)
    return _end(adventure, move, scene.ending) if scene.ending else _stay(adventure, move)


def _open_choices(adventure: Adventure, state: State) -> list[int]:
    choices = enumerate(adventure.scenes[state.scene].choices)
    return [at for at, choice in choices if at not in state.spent and choice.holds(state.flags)]


def _stay(adventure: Adventure, move: Transition) -> Transition:
    """Stay in this scene, which is a defeat if the party has no members or no choices left."""
    if not move.state.party.members:
        return _end(adventure, move, DEFEAT, "No one is fit to go on.")
    if not _open_choices(adventure, move.state):
        return _end(adventure, move, DEFEAT, "There is no way on from here.")
    return move


def current_choice(adventure: Adventure, state: State) -> SceneChoice | None:
    return None if state.choice is None else adventure.scenes[state.scene].choices[state.choice]


def _finish_choice(adventure: Adventure, move: Transition, result: str) -> Transition:
    state, choice = move.state, current_choice(adventure, move.state)
    assert choice and state.choice is not None
    move = move.changing(choice=None, spent=tuple(sorted((*state.spent, state.choice))))
    move = _apply(adventure, move, choice.outcome(result))
    onward = adventure.destination(choice, result)
    if onward == LOST:
        return _end(adventure, move, DEFEAT, "The party can go no further.")
    if onward is None or not (move.state.party.members or adventure.scenes[onward].ending):
        return _stay(adventure, move)
    return _enter(adventure, move, onward)


def _task_option(
    adventure: Adventure, state: State, option: adventuring.Option[TaskStep]
) -> Option:
    """Extend the game's option so that it leads to the adventure's next state."""

    def then(grade: str) -> Transition:
        step = option.then(grade)
        move = Transition(replace(state, progress=step.progress)).with_party(step.party, step.said)
        move = _narrate(move, step.narration)
        return move if step.result is None else _finish_choice(adventure, move, step.result)

    shown = option.roll, option.chance, option.facts, option.worthwhile
    return adventuring.Option(option.key, option.text, then, *shown, ((CHOSEN, option.text),))


def _begin(adventure: Adventure, state: State, choice: SceneChoice, _grade: str) -> Transition:
    """Make a choice that starts a fight, or that has no task."""
    move = _apply(adventure, Transition(state), choice)
    if not move.state.party.members:
        return _stay(adventure, move)
    if choice.fight is None:
        return _finish_choice(adventure, move, SUCCESS)
    return move.saying(STORY, *(one.text for one in choice.twists if one.holds(move.state.flags)))


def _scene_option(adventure: Adventure, state: State, index: int) -> Option:
    """One of the scene's choices. If it has a task, it stands for that task's first option."""
    state, choice = replace(state, choice=index), adventure.scenes[state.scene].choices[index]
    task = next(iter(adventure.tasks(choice)), None)
    lead = ((CHOSEN, choice.do),)
    if task is not None and choice.fight is None:
        begun, said = _apply(adventure, Transition(state, lead), choice)
        if begun.party.members:
            first = prompt(adventure, begun).options[0]
            return replace(first, key=index + 1, text=choice.do, lead=said, task=task)
    gives_up = choice.go is not None and adventure.scenes[choice.go].ending == DEFEAT
    chance = None if task else 1 - gives_up
    begin = partial(_begin, adventure, state, choice)
    return adventuring.Option(index + 1, choice.do, begin, chance=chance, lead=lead, task=task)


def sure_effects(adventure: Adventure, state: State, option: Option) -> list[str]:
    """The effects on the party of making one of a scene's choices, whatever its result."""
    if state.choice is not None:
        return []
    choice = adventure.scenes[state.scene].choices[option.key - 1]
    return [
        text for kind, text in _apply(adventure, Transition(state), choice).said if kind == RULE
    ]


def fight_due(adventure: Adventure, state: State) -> str | None:
    """The fight that must be played now, if any, as JSON."""
    choice = current_choice(adventure, state)
    if choice is None or choice.fight is None:
        return None
    twists = (twist for twist in choice.twists if twist.holds(state.flags))
    return adventure.fight(state.scene, choice, twists)


def prompt(adventure: Adventure, state: State) -> Prompt:
    """The options in this state. The adventure must not be over, and no fight may be due."""
    if choice := current_choice(adventure, state):
        asked = adventure.rules.prompt(state.party, choice, state.progress, state.flags)
        options = [_task_option(adventure, state, option) for option in asked.options]
        return adventuring.Prompt(asked.heading, options, asked.member, asked.usual)
    indices = _open_choices(adventure, state)
    return adventuring.Prompt("", [_scene_option(adventure, state, index) for index in indices])


def after_free_fight(adventure: Adventure, state: State, party: Party) -> Transition:
    """A fight of the player's own leaves its marks on the party, and the scene as it was."""
    move = _recover(adventure, Transition(replace(state, party=adventure.rules.after_fight(party))))
    return _stay(adventure, move.with_party(*adventure.rules.retire(move.state.party)))


def after_fight(adventure: Adventure, state: State, party: Party, won: bool) -> Transition:
    """In an extended action scene, the party does not recover until the last section is over."""
    move = Transition(replace(state, party=adventure.rules.after_fight(party)))
    move = move if adventure.scenes[state.scene].extended else _recover(adventure, move)
    move = move.with_party(*adventure.rules.retire(move.state.party))
    return _finish_choice(adventure, move, SUCCESS if won else FAILURE)
