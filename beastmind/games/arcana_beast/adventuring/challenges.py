"""Skill Challenges: a series of Tests, won or lost at the same count."""

from dataclasses import asdict, dataclass, field, replace
from functools import partial

from beastmind.games.arcana_beast.adventuring import wellbeing
from beastmind.games.arcana_beast.adventuring.attempts import (
    Attempt,
    Scene,
    Turn,
    best_test,
    candidates,
)
from beastmind.games.arcana_beast.adventuring.exploration import Trial
from beastmind.games.arcana_beast.adventuring.sheets import Approach, SkillChallenge
from beastmind.rules.adventuring import FAILURE, SUCCESS, Step


@dataclass(frozen=True)
class Tally:
    needed: int
    successes: int = 0
    failures: int = 0
    latest: dict[str, str] = field(default_factory=dict)  # the stat that each character last used

    def allows(self, name: str, stat: str) -> bool:
        """No character uses the same Stat twice in a row."""
        return self.latest.get(name) != stat

    def after(self, name: str, stat: str, passed: bool) -> "Tally":
        successes, failures = self.successes + passed, self.failures + (not passed)
        return Tally(self.needed, successes, failures, self.latest | {name: stat})

    @property
    def result(self) -> str | None:
        if self.successes >= self.needed:
            return SUCCESS
        return FAILURE if self.failures >= self.needed else None

    def __str__(self) -> str:
        count = f"successes {self.successes}/{self.needed}, failures {self.failures}/{self.needed}"
        verdict = {SUCCESS: " is won", FAILURE: " is lost", None: ""}[self.result]
        return f"The Skill Challenge{verdict}: {count}."


def _finish(
    tally: Tally, turn: int, test: Approach, trial: Trial, scene: Scene, passed: bool
) -> Step:
    one, said = trial.character, []
    if test.risk and not passed:
        party = wellbeing.adjust(scene.party, one, -test.risk)
        lost = wellbeing.points(scene.party, one) - wellbeing.points(party, one)
        scene, said = scene.having(party), [f"{one.name} loses {lost} {wellbeing.unit(one)}."]
    tally = tally.after(one.name, test.stat, passed)
    if tally.result:
        return scene.encounter_ends(tally.result, *said, str(tally))
    return scene.goes_on(*said, tally=asdict(tally), turn=turn + 1)


def _attempts(scene: Scene, given: SkillChallenge, tally: Tally, turn: int) -> list[Attempt]:
    """Each Test goes to whichever of the pair may make it, and is likelier to pass."""
    member, attempts = scene.party.members[turn], []
    for key, test in enumerate(given.tests, 1):
        among = (
            one
            for one in candidates(scene, test.who)
            if one.member == member and tally.allows(one.name, test.stat)
        )
        if trial := best_test(scene, test, among):
            risk = [f"risks {test.risk} {wellbeing.unit(trial.character)}"] * bool(test.risk)
            finish = partial(_finish, tally, turn, test, trial)
            attempts.append(Attempt(key, test.do, finish, trial, facts=risk, worthwhile=False))
    return attempts


def skill_challenge(scene: Scene, given: SkillChallenge) -> Turn:
    """The pairs take turns. One that has no Test left to make is passed over."""
    if "tally" not in scene.progress:
        begun = asdict(Tally(given.successes))
        facts = (f"in a Skill Challenge of {given.successes}",)
        start = Attempt(1, "", lambda s, _: s.goes_on(tally=begun, turn=0), None, None, facts)
        return Turn("", [start])
    tally, members = Tally(**scene.progress["tally"]), scene.party.members
    for later in range(len(members)):
        turn = (scene.progress["turn"] + later) % len(members)
        if attempts := _attempts(scene, given, tally, turn):
            best = max(attempts, key=lambda a: (a.trial and a.trial.chance, not a.facts))
            attempts[attempts.index(best)] = replace(best, worthwhile=True)
            pair = " and ".join(one.name for one in wellbeing.pair(scene.party, members[turn]))
            return Turn(f"{tally} Now {pair}.", attempts, members[turn])
    give_up = Attempt(1, "Give up", lambda scene, _: scene.encounter_ends(FAILURE), chance=0)
    return Turn(f"{tally} No one has a Test left to make.", [give_up])
