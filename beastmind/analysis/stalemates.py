"""Fights that agents cannot finish: noticing them early, and explaining why."""

from collections import Counter, defaultdict
from collections.abc import Callable

from beastmind.policies.scripts import Policy
from beastmind.rules.live.fight import LiveFight, TurnId
from beastmind.rules.text.menus import Choice, CombatantView, listed

QUIET_ROUNDS = 2  # whole rounds in which no one is hurt, before we look ahead
LOOK_AHEAD = 30  # rounds. An agent may wait 15 rounds before it approaches the enemy
MOST_UNASKED = 40  # rounds that agents play unattended, however the fight is going
SAMPLE_ROUNDS = 4  # rounds that are played to explain a fight that drags on
MOST_NAMED = 4

AgentFor = Callable[[str], Policy]  # the agent that plays a side


class _Lookahead:
    """A copy of the fight, which agents play on with other dice."""

    def __init__(self, fight: LiveFight, agent_for: AgentFor) -> None:
        self._fight = fight.fork()
        self._agent_for = agent_for
        self._sheets = {sheet.name: sheet for sheet in fight.combatants()}
        self._turns: dict[tuple[str, TurnId], list[Choice]] = defaultdict(list)

    def play_round(self) -> None:
        fight, number = self._fight, self._fight.round
        while fight.waiting == "choice" and fight.round == number:
            choice = fight.suggest(self._agent_for(fight.side))
            if choice.kind != "skip":
                self._turns[fight.actor, fight.turn].append(choice)
            fight.act(choice.id)

    def rounds_until_someone_is_out(self) -> int | None:
        """None if that takes more than LOOK_AHEAD rounds."""
        active = [sheet.name for sheet in self._sheets.values() if sheet.status == "active"]
        for rounds in range(1, LOOK_AHEAD + 1):
            self.play_round()
            gone = {sheet.name for sheet in self._fight.combatants() if sheet.status != "active"}
            if gone.intersection(active) or self._fight.waiting == "over":
                return rounds
        return None

    def cause(self) -> str:
        attacks = [
            (choice.damage, name, self._sheets[choice.target])
            for (name, _), choices in self._turns.items()
            for choice in choices
            if choice.odds and "damage" in choice.odds and choice.target in self._sheets
        ]
        if attacks:
            damage, name, target = max(attacks, key=lambda attack: attack[0] / attack[2].max_hp)
            lost, expected = target.max_hp - target.hp, damage * self._fight.round
            keeps_up = expected > 2 * lost + target.max_hp / 2  # too far apart to be the dice
            return (
                f"Attacks do too little. The best is {name}'s on {target.name},"
                f" which averages {damage:.1f} damage against {target.max_hp:g} HP."
            ) + f" {target.name} recovers faster than that." * keeps_up
        habits: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, _), choices in self._turns.items():
            habits[name][choices[-1].text] += 1
        by_habit: dict[str, list[CombatantView]] = defaultdict(list)
        for name, sheet in self._sheets.items():
            if name in habits:
                by_habit[habits[name].most_common(1)[0][0]].append(sheet)
        sentences = [_habit(sheets, text) for text, sheets in by_habit.items()]
        return " ".join(["No one attacks.", *sentences[:MOST_NAMED]])


def _habit(sheets: list[CombatantView], text: str) -> str:
    names = [f"{one.name} ({one.behavior.title()})" if one.behavior else one.name for one in sheets]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return f'{listed(names)} {"keep" if len(sheets) > 1 else "keeps"} choosing "{text}".'


def why_it_drags(fight: LiveFight, agent_for: AgentFor) -> str:
    """Explain a slow fight by what the agents do in its next few rounds."""
    lookahead = _Lookahead(fight, agent_for)
    for _ in range(SAMPLE_ROUNDS):
        lookahead.play_round()
    return lookahead.cause()


class StalemateWatch:
    """Tells unattended agents when to stop. Make a new one after each answer from a person."""

    def __init__(self, fight: LiveFight, agent_for: AgentFor) -> None:
        self._fight = fight
        self._agent_for = agent_for
        self._began = self._round = self._quiet_since = fight.round
        self._health: object = None
        self._next_look = 0

    def reason_to_stop(self) -> str | None:
        """Call it before each choice that is made without asking."""
        fight, now = self._fight, self._fight.round
        if now == self._round or fight.record.objective.rounds:  # a timed fight always ends
            return None
        self._round = now
        if (health := [(sheet.hp, sheet.status) for sheet in fight.combatants()]) != self._health:
            self._health, self._quiet_since = health, now
        if now > self._began + MOST_UNASKED:
            return f"No end after {MOST_UNASKED} rounds. {why_it_drags(fight, self._agent_for)}"
        if now >= max(self._quiet_since + QUIET_ROUNDS, self._next_look):
            # A long approach is quiet too, so we look at where the fight is going.
            lookahead = _Lookahead(fight, self._agent_for)
            if (rounds := lookahead.rounds_until_someone_is_out()) is None:
                return f"Stalemate. {lookahead.cause()}"
            self._next_look = now + rounds
        return None
