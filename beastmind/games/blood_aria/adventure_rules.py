"""Blood Aria's `AdventureRules`: Night Rolls between scenes, lasting harm, and refilling blood."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from beastmind.formats.matching import by_word, fold, match_option, word
from beastmind.formats.schemas import NUMBER, Model, Name, Several, one_of
from beastmind.jit.bitsets import has_bit
from beastmind.rules.adventuring import (
    COSTLY,
    FAILURE,
    SUCCESS,
    AdventureRules,
    Flags,
    Option,
    Progress,
    Prompt,
    SkillRoll,
    TaskPrompt,
    TaskStep,
)
from beastmind.rules.parties import Party
from beastmind.rules.rulings.context import RulingContext
from .combat import blood, night_roll
from .combat.stats import modifier, threshold_of
from .rulings import resting
from .rulings.referee import REFILLS
from .sheets.schema import Threshold
from .state import BloodSource, Character, Fight, Result, Rung, Stat

GRADES = {
    Result.CLEAN_HIT: FAILURE,
    Result.COSTLY: COSTLY,
    Result.SUCCESS: SUCCESS,
    Result.DECISIVE: SUCCESS,
}
PRICES = dict(REFILLS.values())
SPARE_BLOOD = 4  # with this much, the party has full health
Change = Annotated[int, Field(ge=-9, le=9), NUMBER]


def _rung(given: object) -> object:
    if isinstance(given, str) and not given.strip().isdigit():
        return threshold_of(by_word(Rung)[match_option(given, by_word(Rung), "threshold")])
    return given


class NightRollSheet(Model):
    stat: Annotated[Stat, one_of(Stat, "stat")]
    threshold: Annotated[Threshold, BeforeValidator(_rung)] = 10
    edge: Annotated[int, Field(ge=0, le=night_roll.EDGE_CAP), NUMBER] = 0


class Tasks(Model):
    test: NightRollSheet | None = None
    refill: Annotated[BloodSource, one_of(BloodSource, "source of blood")] | None = None


class Effects(Model):
    """A wound, debt or change of reputation goes to the wanderer who has had the least so far."""

    wound: Several[Name] = []
    heal: bool = False  # everyone's latest wound
    debts: Change = 0
    reputation: Change = 0
    blood: Change = 0


def _wanderers(party: Party, ctx: RulingContext) -> list[Character]:
    return list(ctx.fight.cast[: len(party.members)])


def _night_roll(fight: Fight, name: str, who: Character, test: NightRollSheet) -> SkillRoll:
    edge = test.edge - night_roll.WOUND_PENALTY * night_roll.feels_wounds(who)
    roll = night_roll.NightRoll(modifier(who.scores[test.stat]), edge, test.threshold)
    odds, sides, bonus = night_roll.odds_of(fight.house, roll), night_roll.SIDES, roll[0] + edge
    stat, text = word(test.stat).title(), f"d{sides}{bonus:+} against {test.threshold}"

    def read(faces: Sequence[int]) -> tuple[str, str]:
        margin = faces[0] + bonus - test.threshold
        grade = GRADES[Result(night_roll.result_of(fight.house, margin))]
        return grade, f"{name}, {stat} {text}: [{faces[0]}], margin {margin:+}. {grade.title()}."

    faces = {SUCCESS: odds.success + odds.decisive, COSTLY: odds.costly, FAILURE: odds.clean_hit}
    chances = {grade: count / sides for grade, count in faces.items()}
    return SkillRoll(name, stat, 1, sides, test.threshold, text, chances, read)


class BloodAriaAdventureRules(AdventureRules):
    def start_adventure(self, party: Party) -> Party:
        return self.rest(party, "adventure")[0]

    def prompt(self, party: Party, choice: Tasks, progress: Progress, flags: Flags) -> TaskPrompt:
        ctx = self.current(party)
        if choice.refill is not None:
            return Prompt("", [self._refill(party, ctx, choice.refill)])
        assert choice.test
        rolls = [
            _night_roll(ctx.fight, name, who, choice.test)
            for name, who in zip(party.members, _wanderers(party, ctx), strict=True)
        ]
        roll = max(rolls, key=lambda roll: (roll.chances[SUCCESS], roll.chances[COSTLY]))
        facts = [f"{roll.chances[COSTLY]:.0%} costly"]
        chance = roll.chances[SUCCESS]
        option = Option(1, "", lambda grade: TaskStep(party, {}, grade), roll, chance, facts)
        return Prompt("", [option])

    def _refill(self, party: Party, ctx: RulingContext, source: BloodSource) -> Option[TaskStep]:
        """Each source works once an adventure. The wanderer with most composure pays."""
        if has_bit(ctx.fight.sources_used, source):
            said = [f"{word(source).title()} has served once already."]
            spent = TaskStep(party, {}, SUCCESS, said)
            return Option(1, "", lambda _: spent, None, 0, ["no more blood this way"])
        payer = max(_wanderers(party, ctx), key=lambda who: who.max_composure).slot

        def pay(ctx: RulingContext) -> None:
            blood.refill(ctx.fight, ctx.tray, ctx.fight.cast[payer], source)

        def then(_: str) -> TaskStep:
            refilled, said = self.apply_ruling(party, pay)
            return TaskStep(refilled, {}, SUCCESS, [line.strip() for line in said])

        facts = [f"refills the blood, and costs {party.members[payer]} {PRICES[source]}"]
        return Option(1, "", then, None, 1, facts)

    def apply_effects(self, party: Party, effects: Effects) -> tuple[Party, list[str]]:
        if not any(getattr(effects, key) for key in Effects.model_fields):
            return party, []

        def apply(ctx: RulingContext) -> None:
            fight, names, everyone = ctx.fight, ctx.names, _wanderers(party, ctx)
            before = self._lines(party, ctx)
            for who in everyone if effects.heal else ():
                names.set_wounds(who, names.wounds_of(who)[:-1])
            for wound in effects.wound:
                who = min(everyone, key=lambda who: who.wound_count)
                kept = [one for one in names.wounds_of(who) if fold(one) != fold(wound)]
                names.set_wounds(who, [*kept, wound])
            debtor = min(everyone, key=lambda who: who.debts * effects.debts)
            debtor.debts = max(0, min(999, debtor.debts + effects.debts))
            noticed = min(everyone, key=lambda who: who.reputation * effects.reputation)
            noticed.reputation = max(-999, min(999, noticed.reputation + effects.reputation))
            most = max(fight.blood, fight.house.most_blood)
            fight.blood = max(0, min(most, fight.blood + effects.blood))
            ctx.public += [line for line in self._lines(party, ctx) if line not in before]

        return self.apply_ruling(party, apply)

    def _lines(self, party: Party, ctx: RulingContext) -> list[str]:
        lines = [resting.condition(ctx.names, who) for who in _wanderers(party, ctx)]
        return [*lines, f"Blood is {ctx.fight.blood}."]

    def status_lines(self, party: Party) -> list[str]:
        return self._lines(party, self.current(party))

    def health(self, party: Party) -> float:
        """Composure comes back by itself, so health is the blood left, less 1 for each wounded."""
        spare = party.status.get("", {}).get("blood", SPARE_BLOOD)
        spare -= sum(bool(own.get("new_wounds")) for own in party.status.values())
        return float(max(0, min(1, spare / SPARE_BLOOD)))

    def representative(self, party: Party, health: float) -> Party:
        shared = {"refills_used": party.status.get("", {}).get("refills_used", [])}
        shared["blood"] = round(health * SPARE_BLOOD)
        status = {name: dict(resting.UNMARKED) for name in party.members} | {"": shared}
        return replace(party, status=status, notes={})


ADVENTURE_RULES = BloodAriaAdventureRules(
    "blood-aria",
    {"name": "No one", "role": "minion"},
    Effects,
    Tasks,
    results={"test": (SUCCESS, COSTLY, FAILURE), "refill": (SUCCESS,)},
)
