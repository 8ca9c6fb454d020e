"""Fights that agents cannot finish: noticing one early, and saying why."""

from collections import Counter, defaultdict
from collections.abc import Callable

from beastmind.policies.scripts import Policy
from beastmind.rules.text.menus import Choice, Sheet, listed
from beastmind.table.game import Table

QUIET_ROUNDS = 2  # whole rounds in which no one is hurt, before we look ahead
LOOK_AHEAD = 30  # rounds. An agent may wait for 15 before it goes to the enemy
MOST_UNASKED = 40  # rounds that an autopilot plays, however the fight is going
SAMPLE_ROUNDS = 4  # that are played to explain a fight which drags on
MOST_NAMED = 4

AgentFor = Callable[[str], Policy]  # by side


class _Trial:
    """The fight played on by agents, on a copy with dice of its own."""

    def __init__(self, table: Table, agent_for: AgentFor) -> None:
        self._table, self._agent_for = table.scratch(0), agent_for
        self._sheets = {sheet.name: sheet for sheet in table.combatants()}
        self._turns: dict[tuple[str, int], list[Choice]] = defaultdict(list)

    def play_round(self) -> None:
        table, number = self._table, int(self._table.fight.round_number)
        while table.waiting == "choice" and table.fight.round_number == number:
            choice = table.suggest(self._agent_for(table.side))
            if choice.kind != "skip":
                self._turns[table.actor, int(table.fight.turns)].append(choice)
            table.act(choice.id)

    def rounds_until_someone_is_out(self) -> int | None:
        """None if that is further off than we look."""
        standing = [sheet.name for sheet in self._sheets.values() if sheet.status == "active"]
        for rounds in range(1, LOOK_AHEAD + 1):
            self.play_round()
            gone = {sheet.name for sheet in self._table.combatants() if sheet.status != "active"}
            if gone.intersection(standing) or self._table.waiting == "over":
                return rounds
        return None

    def cause(self) -> str:
        attacks = [
            (choice.odds["damage"], name, self._sheets[choice.target])
            for (name, _), choices in self._turns.items()
            for choice in choices
            if choice.odds and "damage" in choice.odds and choice.target in self._sheets
        ]
        if attacks:
            damage, name, target = max(attacks, key=lambda attack: attack[0] / attack[2].max_hp)
            return (
                f"Attacks do too little. The best is {name}'s on {target.name},"
                f" which averages {damage:.1f} damage against {target.max_hp:g} HP."
            )
        habits: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, _), choices in self._turns.items():
            habits[name][choices[-1].text] += 1
        alike: dict[str, list[Sheet]] = defaultdict(list)
        for name, sheet in self._sheets.items():
            if name in habits:
                alike[habits[name].most_common(1)[0][0]].append(sheet)
        told = [_habit(sheets, text) for text, sheets in alike.items()]
        return " ".join(["No one attacks.", *told[:MOST_NAMED]])


def _habit(sheets: list[Sheet], text: str) -> str:
    names = [f"{one.name} ({one.behavior.title()})" if one.behavior else one.name for one in sheets]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return f'{listed(names)} {"keep" if len(sheets) > 1 else "keeps"} choosing "{text}".'


def why_it_drags(table: Table, agent_for: AgentFor) -> str:
    """From what the agents do in the next few rounds."""
    trial = _Trial(table, agent_for)
    for _ in range(SAMPLE_ROUNDS):
        trial.play_round()
    return trial.cause()


class Watch:
    """Tells an autopilot when to stop. A new one is made each time that a person is asked."""

    def __init__(self, table: Table, agent_for: AgentFor) -> None:
        self._table, self._agent_for = table, agent_for
        self._began = self._round = self._quiet_since = int(table.fight.round_number)
        self._health: object = None
        self._next_look = 0

    def reason_to_stop(self) -> str | None:
        """Ask before each choice that is made unasked."""
        table, now = self._table, int(self._table.fight.round_number)
        if now == self._round:
            return None
        self._round = now
        if (health := [(sheet.hp, sheet.status) for sheet in table.combatants()]) != self._health:
            self._health, self._quiet_since = health, now
        if now > self._began + MOST_UNASKED:
            return f"No end after {MOST_UNASKED} rounds. {why_it_drags(table, self._agent_for)}"
        if now >= max(self._quiet_since + QUIET_ROUNDS, self._next_look):
            # A long approach is quiet too, so we look at where the fight is going.
            trial = _Trial(table, self._agent_for)
            if (rounds := trial.rounds_until_someone_is_out()) is None:
                return f"Stalemate. {trial.cause()}"
            self._next_look = now + rounds
        return None
