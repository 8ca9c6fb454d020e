"""`SoloSession`: a solo player's fights, one after another, with a review after each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from beastmind.analysis.review import Review, review_of
from beastmind.rules.game import Encounter
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.displays import FieldEvent, ReviewEvent
from beastmind.table.events import EventKind
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import PLAY, FightSave
from beastmind.table.session import Listener
from beastmind.table.solo_fight import SoloFight, check_agents
from beastmind.table.streaks import LevelAdvice, note_result
from beastmind.table.warmup import warm_up

EncounterMaker = Callable[[int], Encounter]  # from a seed
RETRIES = {"r": "retry from there", "r2": "from the second", "r3": "from the third"}


@dataclass
class PlayOptions:
    """What a solo player has asked for. Sessions keep it up to date, so it outlasts them."""

    settings: SessionSettings  # `level`, `ally` and `manual`, for new games
    given: SessionSettings  # those that the player named, which also override a save's
    seed: int
    review: Callable[[LiveFight], Review] = review_of  # a front end may add a progress bar


def _new_fight(encounter: Encounter, options: PlayOptions) -> RecordedFight:
    check_agents(options.settings, encounter.rules, encounter.rows)
    warm_up(encounter.rules)
    return RecordedFight.begin(encounter, options.seed, options.settings, FightSave.create(PLAY))


class SoloSession(SoloFight):
    """It is over when the player wants the next fight and there is no maker to ask for one."""

    def __init__(self, fight: RecordedFight, options: PlayOptions, listener: Listener) -> None:
        super().__init__(fight, listener, options.settings)
        self._options = options
        self._make: EncounterMaker | None = None
        self._encounter: Encounter | None = None  # None for a fight that was resumed

    @classmethod
    def begin(cls, make: EncounterMaker, options: PlayOptions, listener: Listener) -> "SoloSession":
        encounter = make(options.seed)
        session = cls(_new_fight(encounter, options), options, listener)
        session._make, session._encounter = make, encounter
        session.introduce()
        return session

    @classmethod
    def resume(
        cls, fight: RecordedFight, options: PlayOptions, listener: Listener
    ) -> "SoloSession":
        old = fight.settings
        saved = SessionSettings(level=old["level"], ally=old["ally"], manual=old["manual"])
        options.settings = saved | options.given
        session = cls(fight, options, listener)
        session.recap()
        warm_up(fight.rules)
        return session

    @property
    def resume_note(self) -> str:
        return "" if self.fight.waiting == "over" else "Saved. `beastmind play` resumes it."

    def _step(self) -> bool:
        if self.fight.waiting != "over":
            return super()._step()
        advice = None
        if not self.fight.settings.get("closed"):  # it has only just ended
            self._emit(FieldEvent(fight=self.fight.as_at(-1)))
            self._log(self.fight.recover())
            advice = note_result(self.fight)
        review = self._options.review(self.fight)
        self._emit(ReviewEvent(fight=self.fight, review=review))
        if advice:
            self._say(advice.why)
        self._ask_what_next(review, advice)
        return False

    def _ask_what_next(self, review: Review, advice: LevelAdvice | None) -> None:
        answers = {"n": "next fight"}
        if self._encounter:
            answers["a"] = "again"
        answers |= list(RETRIES.items())[: len(review.mistakes)]
        if advice and advice.level != self._options.settings["level"]:
            answers["s"] = f"switch to {advice.level}"
        answers |= {"j": "journal", "u": "undo"}
        text = "   ".join([*(f"{key} {what}" for key, what in answers.items()), "q quit"])
        self._ask(text, answers, partial(self._go_on, review, advice))

    def _go_on(self, review: Review, advice: LevelAdvice | None, key: str) -> None:
        options = self._options
        if key == "u":
            self._undo()
        elif key == "j":
            self._emit(ReviewEvent(fight=self.fight, review=review, as_journal=True))
            self._ask_what_next(review, advice)
        elif key == "s" and advice:
            options.settings = options.settings | {"level": advice.level}
            self._say(f"From the next fight on, the foes are played by {advice.level}.")
            self._ask_what_next(review, advice)
        elif key in RETRIES:
            options.seed += 1
            mistake = review.mistakes[list(RETRIES).index(key)]
            self._switch_to(self.fight.retried(mistake.at, options.seed, FightSave.create(PLAY)))
            self._say("Back you go, with fresh dice. The first try stays on record.")
            self._say(kind=EventKind.FIGHT_READY)
        else:
            options.seed += 1
            self._next_fight(again=key == "a")

    def _next_fight(self, *, again: bool) -> None:
        if not (self._make and self._encounter):
            self._ended = True
            return
        if not again:
            self._encounter = self._make(self._options.seed)
        self._switch_to(_new_fight(self._encounter, self._options))
        self.introduce()

    def _switch_to(self, fight: RecordedFight) -> None:
        self.close()
        self.fight = fight
        self._overrides = self._options.settings
        self._stalled = False
        self._reset()
