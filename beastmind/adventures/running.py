"""Playing an adventure with no person: dice are rolled here, and agents play the fights."""

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.autopilot import Pilot
from beastmind.adventures.schema import VICTORY
from beastmind.adventures.simulation import encounter_for, play_out, wins
from beastmind.adventures.transitions import (
    Option,
    after_fight,
    fight_due,
    party_of,
    prompt,
    start_adventure,
)
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.policies.scripts import Policy
from beastmind.rules.adventuring import SUCCESS, adventure_rules, roll_dice
from beastmind.rules.fights import new_tray, streams
from beastmind.rules.parties import Party, party_after
from beastmind.rules.ruleset import ruleset

STEPS_PER_SCENE = 100  # a run that is stuck in a loop is cut short after this many choices


def partner_alone(system: str, name: str) -> Party:
    name = match_option(name, ruleset(system).partners(), "partner")
    return party_of(system, {name: adventure_rules(system).partner_sheet(name)})


def own_party(adventure: Adventure) -> Party:
    if not adventure.party:
        raise InputError(f"{adventure.name} has no party of its own.")
    return party_of(adventure.system, adventure.party)


def max_steps(adventure: Adventure) -> int:
    return STEPS_PER_SCENE * len(adventure.scenes)


class AdventureRun:
    def __init__(
        self, adventure: Adventure, party: Party, fighter: Policy, foes: Policy, seed: int | None
    ) -> None:
        self.adventure = adventure
        self.tray = new_tray(seed)
        self._agents = fighter, foes
        self.state = start_adventure(adventure, party).state

    def options(self) -> list[Option]:
        return [] if self.state.ending else prompt(self.adventure, self.state).options

    def take(self, option: Option) -> None:
        grade = option.roll.read(roll_dice(self.tray, option.roll))[0] if option.roll else SUCCESS
        state = option.then(grade).state
        if fight := fight_due(self.adventure, state):
            self.tray.stream += 1
            encounter = encounter_for(state.party, fight)
            fights = play_out(encounter, *self._agents, streams(int(self.tray.stream), 1))
            party = party_after(state.party, fights, encounter.names)
            state = after_fight(self.adventure, state, party, len(wins(fights)) > 0).state
        self.state = state

    def finish(self, pilot: Pilot) -> bool:
        """Play to the end with this pilot. True if it ends in victory."""
        for _ in range(max_steps(self.adventure)):
            if not (options := self.options()):
                break
            self.take(pilot.choose(self.state, options) if len(options) > 1 else options[0])
        return self.state.ending == VICTORY
