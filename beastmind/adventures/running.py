"""An adventure with no one at the table: its dice are rolled and its fights played by agents."""

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.autopilot import Pilot
from beastmind.adventures.fighting import encounter_for, play_out, wins
from beastmind.adventures.journey import (
    Option,
    after_fight,
    fight_due,
    party_of,
    prompt,
    set_out,
)
from beastmind.adventures.scenes import VICTORY
from beastmind.errors import InputError, known
from beastmind.policies.scripts import Policy
from beastmind.rules.adventuring import SUCCESS, guide, thrown
from beastmind.rules.fights import new_tray, streams
from beastmind.rules.parties import Party, returned
from beastmind.rules.ruleset import ruleset

STEPS_A_SCENE = 100  # choices, after which a run that goes round and round is cut short


def partner_alone(system: str, name: str) -> Party:
    name = known(name, ruleset(system).partners(), "partner")
    return party_of(system, {name: guide(system).partner(name)})


def own_party(adventure: Adventure) -> Party:
    if not adventure.party:
        raise InputError(f"{adventure.name} has no party of its own.")
    return party_of(adventure.system, adventure.party)


def most_steps(adventure: Adventure) -> int:
    return STEPS_A_SCENE * len(adventure.scenes)


class Run:
    def __init__(
        self, adventure: Adventure, party: Party, fighter: Policy, foes: Policy, seed: int | None
    ) -> None:
        self.adventure, self._agents, self.tray = adventure, (fighter, foes), new_tray(seed)
        self.state = set_out(adventure, party).state

    def options(self) -> list[Option]:
        return [] if self.state.ending else prompt(self.adventure, self.state).options

    def take(self, option: Option) -> None:
        grade = option.roll.read(thrown(self.tray, option.roll))[0] if option.roll else SUCCESS
        state = option.then(grade).state
        if fight := fight_due(self.adventure, state):
            self.tray.stream += 1
            encounter = encounter_for(state.party, fight)
            fights = play_out(encounter, *self._agents, streams(int(self.tray.stream), 1))
            party = returned(state.party, fights, encounter.names)
            state = after_fight(self.adventure, state, party, len(wins(fights)) > 0).state
        self.state = state

    def finish(self, pilot: Pilot) -> bool:
        """True if it ends in victory."""
        for _ in range(most_steps(self.adventure)):
            if not (options := self.options()):
                break
            self.take(pilot.choose(self.state, options) if len(options) > 1 else options[0])
        return self.state.ending == VICTORY
