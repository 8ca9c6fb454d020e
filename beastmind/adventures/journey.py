"""A party's way through an adventure: where it is, what it may do, and what comes of that.

Nothing here rolls a die or plays a fight. It is told how they went, so the live game, the
environment and the autopilot's looking ahead all follow the same rules.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from beastmind.adventures.adventure import LOST, Adventure
from beastmind.adventures.scenes import ABANDONED, DEFEAT, SEASONED, VICTORY, Choice, Happening
from beastmind.rules.adventuring import (
    FAILURE,
    SUCCESS,
    Flags,
    News,
    Offer,
    Progress,
    Roll,
    Step,
)
from beastmind.rules.parties import Party, Sheet, as_json
from beastmind.rules.rulings.referee import referee

TITLE, STORY, CHOSEN, RULE = "title", "story", "chosen", "rule"
DICE, RETOLD = "dice", "retold"  # a roll in figures for the screen, and in words for a journal
Line = tuple[str, str]  # one of those kinds, and its text


@dataclass(frozen=True)
class State:
    scene: str
    party: Party
    flags: Flags = frozenset()
    spent: tuple[int, ...] = ()  # this scene's choices that have been made
    choice: int | None = None  # the one whose deed is under way
    progress: Progress = field(default_factory=dict)
    ending: str | None = None


class Move(NamedTuple):
    state: State
    said: tuple[Line, ...] = ()

    def telling(self, kind: str, *lines: str | None) -> "Move":
        return Move(self.state, (*self.said, *((kind, line) for line in lines if line)))

    def changing(self, **changes: object) -> "Move":
        return Move(replace(self.state, **changes), self.said)  # type: ignore[arg-type]

    def having(self, party: Party, lines: Sequence[str]) -> "Move":
        return self.changing(party=party).telling(RULE, *lines)


@dataclass(frozen=True)
class Option:
    key: int
    text: str
    then: Callable[[str], Move]  # from how its roll went; SUCCESS where there is none
    lead: tuple[Line, ...] = ()  # told on choosing it, before any roll
    roll: Roll | None = None
    chance: float | None = None  # that it works. None for a fight, or a deed of several rolls
    facts: Sequence[str] = ()
    worthwhile: bool = True
    deed: str | None = None  # the one that it begins


class Prompt(NamedTuple):
    heading: str
    options: list[Option]
    member: str | None = None
    usual: int | None = None


def party_of(system: str, sheets: dict[str, Sheet]) -> Party:
    return Party(system, as_json(sheets))


def homecoming(party: Party) -> Party:
    """After an adventure its companions leave, and those who had to drop out are back."""
    everyone, leaving = (
        party.sheets | party.notes.get("away", {}),
        party.notes.get("companions", ()),
    )
    order = [*party.notes.get("order", ()), *everyone]
    sheets = {name: everyone[name] for name in order if name in everyone and name not in leaving}
    standing = {name: own for name, own in party.standing.items() if name not in leaving}
    return replace(party.with_sheets(sheets), standing=standing).noting(away={}, companions=[])


def set_out(adventure: Adventure, party: Party) -> Move:
    party = homecoming(party)
    party = replace(party, every_fight=adventure.every_fight, house_rules=adventure.house_rules)
    joining = {name: one for name, one in adventure.companions.items() if name not in party.members}
    party = party.noting(order=list(party.members), companions=list(joining))
    party = party.with_sheets(party.sheets | joining)
    if party.notes.get(ABANDONED):  # giving up is no way to what a new adventure restores
        party = party.noting(**{ABANDONED: False})
    else:
        party = adventure.guide.set_out(party)
    flags = frozenset([SEASONED] if party.notes.get("victories") else [])
    return _enter(adventure, Move(State(adventure.start, party, flags)), adventure.start)


def _tell(move: Move, news: News | None) -> Move:
    if news and news.set:
        move = move.changing(flags=move.state.flags.union(news.set))
    return move.telling(STORY, news.text) if news else move


def _happen(adventure: Adventure, move: Move, happening: Happening | None) -> Move:
    move = _tell(move, happening)
    if happening and happening.rest and move.state.party.members:
        move = move.having(*adventure.guide.rest(move.state.party, happening.rest))
    if happening and move.state.party.members:
        move = move.having(*adventure.guide.affect(move.state.party, happening))
        move = move.having(*adventure.guide.retire(move.state.party))
    return move


def _recover(adventure: Adventure, move: Move) -> Move:
    """What the game's rules say follows a fight."""
    party, usual = move.state.party, next(iter(referee(adventure.system).rests))
    if party.members and not party.notes.get("rested", True):
        move = move.having(*adventure.guide.rest(party, usual))
    return move


def end(adventure: Adventure, move: Move, ending: str, why: str | None = None) -> Move:
    move = _recover(adventure, move).telling(STORY, why).changing(ending=ending, choice=None)
    party = move.state.party
    wins = party.notes.get("victories", 0) + (ending == VICTORY)
    return move.changing(party=party.noting(victories=wins))


def abandon(adventure: Adventure, state: State, from_a_fight: Party | None) -> Move:
    """The party keeps what it has gained and suffered, in a fight that is under way too."""
    party = adventure.guide.after_fight(from_a_fight) if from_a_fight else state.party
    move = Move(replace(state, party=party.noting(**{ABANDONED: True})))
    return end(adventure, move, ABANDONED, "The party turns for home.")


def _enter(adventure: Adventure, move: Move, name: str) -> Move:
    scene = adventure.scenes[name]
    move = move if scene.extended else _recover(adventure, move)
    move = move.changing(scene=name, spent=(), progress={}).telling(TITLE, adventure.title(name))
    move = _happen(adventure, move, scene)
    return end(adventure, move, scene.ending) if scene.ending else _stay(adventure, move)


def _open(adventure: Adventure, state: State) -> list[int]:
    choices = enumerate(adventure.scenes[state.scene].choices)
    return [at for at, choice in choices if at not in state.spent and choice.holds(state.flags)]


def _stay(adventure: Adventure, move: Move) -> Move:
    if not move.state.party.members:
        return end(adventure, move, DEFEAT, "No one is fit to go on.")
    if not _open(adventure, move.state):
        return end(adventure, move, DEFEAT, "There is no way on from here.")
    return move


def under_way(adventure: Adventure, state: State) -> Choice | None:
    return None if state.choice is None else adventure.scenes[state.scene].choices[state.choice]


def _conclude(adventure: Adventure, move: Move, result: str) -> Move:
    state, choice = move.state, under_way(adventure, move.state)
    assert choice and state.choice is not None
    move = move.changing(choice=None, spent=tuple(sorted((*state.spent, state.choice))))
    move = _happen(adventure, move, choice.outcome(result))
    onward = adventure.destination(choice, result)
    if onward == LOST:
        return end(adventure, move, DEFEAT, "The party can go no further.")
    if onward is None or not (move.state.party.members or adventure.scenes[onward].ending):
        return _stay(adventure, move)
    return _enter(adventure, move, onward)


def _take(adventure: Adventure, state: State, step: Step) -> Move:
    move = Move(replace(state, progress=step.progress)).having(step.party, step.said)
    move = _tell(move, step.news)
    return move if step.result is None else _conclude(adventure, move, step.result)


def _option(adventure: Adventure, state: State, offer: Offer) -> Option:
    return Option(
        offer.key,
        offer.text,
        lambda grade: _take(adventure, state, offer.then(grade)),
        ((CHOSEN, offer.text),),
        offer.roll,
        offer.chance,
        offer.facts,
        offer.worthwhile,
    )


def _begin(adventure: Adventure, state: State, choice: Choice, _: str) -> Move:
    """A fight, or a choice with no deed."""
    move = _happen(adventure, Move(state), choice)
    if not move.state.party.members:
        return _stay(adventure, move)
    if choice.fight is None:
        return _conclude(adventure, move, SUCCESS)
    return move.telling(STORY, *(one.text for one in choice.twists if one.holds(move.state.flags)))


def _opening(adventure: Adventure, state: State, at: int) -> Option:
    state, choice = replace(state, choice=at), adventure.scenes[state.scene].choices[at]
    deed, lead = next(iter(adventure.deeds(choice)), None), ((CHOSEN, choice.do),)
    begin = partial(_begin, adventure, state, choice)
    if deed is not None and choice.fight is None:
        begun, said = _happen(adventure, Move(state, lead), choice)
        if begun.party.members:
            offer = adventure.guide.ask(begun.party, choice, begun.progress, begun.flags).offers[0]
            option = _option(adventure, begun, offer)
            return replace(option, key=at + 1, text=choice.do, lead=said, deed=deed)
    gives_up = choice.go is not None and adventure.scenes[choice.go].ending == DEFEAT
    return Option(at + 1, choice.do, begin, lead, None, None if deed else 1 - gives_up, deed=deed)


def sure_effects(adventure: Adventure, state: State, option: Option) -> list[str]:
    """What making one of a scene's choices does to the party, whatever follows."""
    if state.choice is not None:
        return []
    move = _happen(adventure, Move(state), adventure.scenes[state.scene].choices[option.key - 1])
    return [text for kind, text in move.said if kind == RULE]


def fight_due(adventure: Adventure, state: State) -> str | None:
    """The fight that must be played now, if any, as JSON."""
    choice = under_way(adventure, state)
    if choice is None or choice.fight is None:
        return None
    twists = (twist for twist in choice.twists if twist.holds(state.flags))
    return adventure.fight(state.scene, choice, twists)


def prompt(adventure: Adventure, state: State) -> Prompt:
    """The adventure must not be over, nor a fight due."""
    if choice := under_way(adventure, state):
        asked = adventure.guide.ask(state.party, choice, state.progress, state.flags)
        options = [_option(adventure, state, offer) for offer in asked.offers]
        return Prompt(asked.heading, options, asked.member, asked.usual)
    return Prompt("", [_opening(adventure, state, at) for at in _open(adventure, state)])


def after_fight(adventure: Adventure, state: State, party: Party, won: bool) -> Move:
    """In an extended action scene, nothing comes back until the last of its sections is over."""
    move = Move(replace(state, party=adventure.guide.after_fight(party)))
    move = move if adventure.scenes[state.scene].extended else _recover(adventure, move)
    move = move.having(*adventure.guide.retire(move.state.party))
    return _conclude(adventure, move, SUCCESS if won else FAILURE)
