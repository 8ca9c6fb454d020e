"""Solo sessions in this process."""

from beastmind.agents.roster import load_agent
from beastmind.analysis.decisions import item_for
from beastmind.analysis.planning import plan_turn
from beastmind.analysis.review import Review
from beastmind.table.solo_session import PlayOptions, SoloSession

NO_REVIEW = Review(None, "", "", [], 0, [])


def options(seed=1, level="regular"):
    return PlayOptions({"level": level, "ally": None, "manual": []}, {}, seed, lambda _: NO_REVIEW)


class Sitting:
    def __init__(self, rules, terms, seed=1, level="regular"):
        self.events = []
        if terms["kind"] not in ("daily", "puzzle"):
            terms = {"partner": next(iter(rules.partners()))} | terms
        self.session = SoloSession.begin(rules, terms, options(seed, level), self.events.append)
        self.session.advance()

    @property
    def fight(self):
        return self.session.fight

    @property
    def said(self):
        return "\n".join(map(str, self.events))

    def type(self, line):
        return "\n".join(map(str, self.session.answer(line)))

    def finish(self, win):
        """Take one turn by hand, and then have the fight end that way."""
        while self.session.waiting == "choice" and not any(
            s.starts_line for s in self.fight.history
        ):
            self.type("1")
        beaten = "foes" if win else "party"
        while self.fight.waiting != "over":
            name = next(
                one.name
                for one in self.fight.combatants()
                if (one.side, one.status) == (beaten, "active")
            )
            self.fight.rule(f"remove {name}")
        return "\n".join(map(str, self.session.advance()))

    def play_well(self):
        """One choice as `expert` would make it, but by hand."""
        plan = plan_turn(self.fight, load_agent("expert", self.fight.rules)).actions
        self.session.take_option(item_for(self.fight, plan).line, move_after=True)
