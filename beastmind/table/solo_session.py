"""`SoloSession`: a solo player's fights, one after another, with a review after each."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from beastmind.analysis.review import Review, review_of
from beastmind.errors import InputError
from beastmind.rules.game import Encounter, Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.session_settings import SessionSettings, SoloTerms
from beastmind.rules.text.menus import listed, percent
from beastmind.solo.matchups import Matchup, following, ideas_in, matchup
from beastmind.solo.named_foes import keep_foe
from beastmind.solo.record import Record
from beastmind.table.displays import FieldEvent, ReviewEvent
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.menu_reader import HINT
from beastmind.table.puzzles import check_may_help, is_unanswered, mark, note_mistakes, set_puzzle
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import PLAY, FightSave
from beastmind.table.session import Listener
from beastmind.table.solo_fight import SoloFight, check_agents
from beastmind.table.solo_results import own_partner, record_result
from beastmind.table.streaks import LevelAdvice, note_result
from beastmind.table.warmup import warm_up

RETRIES = {"r": "retry from there", "r2": "from the second", "r3": "from the third"}
FIXED_LEVEL = ("lesson", "rival", "daily", "puzzle")  # the kinds of fight that set their own


@dataclass
class PlayOptions:
    """What a solo player has asked for. Sessions keep it up to date, so it outlasts them."""

    settings: SessionSettings  # `level`, `ally` and `manual`, for new games
    given: SessionSettings  # those that the player named, which also override a save's
    seed: int
    review: Callable[[LiveFight], Review] = review_of  # a front end may add a progress bar


def _new_fight(match: Matchup, options: PlayOptions) -> RecordedFight:
    encounter, settings = match.encounter, options.settings.copy()
    check_agents(settings, encounter.rules, encounter.rows)
    warm_up(encounter.rules)
    settings["level"] = match.level or settings["level"]
    if match.terms:
        settings["solo"] = match.terms
    seed = options.seed if match.seed is None else match.seed
    return RecordedFight.begin(encounter, seed, settings, FightSave.create(PLAY))


def _found(
    rules: Game, terms: SoloTerms, options: PlayOptions, show: Listener
) -> tuple[RecordedFight, Matchup | None, list[str]]:
    """A new fight, its matchup unless it is a puzzle, and what to tell the player."""
    check_agents(options.settings, rules)
    warm_up(rules)
    if terms["kind"] == "puzzle":
        show(SessionEvent("Looking for a puzzle...", EventKind.TYPING))
        searching = partial(show, SessionEvent(kind=EventKind.SEARCHING))
        fight, opening = set_puzzle(rules, options.seed, partial(FightSave.create, PLAY), searching)
        foes = [{"based_on": one.name} for one in fight.names.combatants]
        return fight, None, [*ideas_in(rules, {"foes": foes}), f"{opening} Find it, and play it."]
    match = matchup(rules, terms, options.settings["level"], options.seed)
    if terms["kind"] == "lesson":
        with suppress(InputError), Record.changing(rules.name) as record:
            record.had_lesson = True
    return _new_fight(match, options), match, match.opening


def _overrides(fight: RecordedFight, options: PlayOptions) -> SessionSettings:
    if fight.settings.get("solo", {}).get("kind") in FIXED_LEVEL:
        return options.settings | {"level": fight.settings["level"]}
    return options.settings


class SoloSession(SoloFight):
    """It is over when the player wants the next fight, and nothing says what that should be."""

    def __init__(self, fight: RecordedFight, options: PlayOptions, listener: Listener) -> None:
        super().__init__(fight, listener, _overrides(fight, options))
        self._options = options
        self._match: Matchup | None = None  # None for a fight that was resumed

    @classmethod
    def of(cls, encounter: Encounter, options: PlayOptions, listener: Listener) -> "SoloSession":
        session = cls(_new_fight(match := Matchup(encounter), options), options, listener)
        session._open(match, [])
        return session

    @classmethod
    def begin(
        cls, rules: Game, terms: SoloTerms, options: PlayOptions, listener: Listener
    ) -> "SoloSession":
        fight, match, opening = _found(rules, terms, options, listener)
        session = cls(fight, options, listener)
        session._open(match, opening)
        return session

    @classmethod
    def resume(
        cls, fight: RecordedFight, options: PlayOptions, listener: Listener
    ) -> "SoloSession":
        old = fight.settings
        saved = SessionSettings(level=old["level"], ally=old["ally"], manual=old["manual"])
        if old.get("solo", {}).get("kind") in FIXED_LEVEL:
            saved["level"] = options.settings["level"]
        options.settings = saved | options.given
        session = cls(fight, options, listener)
        session.recap()
        warm_up(fight.rules)
        return session

    def _open(self, match: Matchup | None, opening: list[str]) -> None:
        self._match = match
        self.introduce(opening)
        if self.terms.get("kind") == "lesson":
            self._say("Type skip for a real fight.", EventKind.TYPING)

    @property
    def terms(self) -> SoloTerms:
        return self.fight.settings.get("solo", {})

    @property
    def resume_note(self) -> str:
        is_done = self.fight.waiting == "over" or self.terms.get("graded")
        return "" if is_done else "Saved. `beastmind play` resumes it."

    def close(self) -> None:
        self.fight.close(finished=True if self.terms.get("graded") else None)

    def set_dice(self, manual: list[str]) -> None:
        self._options.settings["manual"] = manual
        super().set_dice(manual)

    def _obey(self, line: str) -> None:
        if line.lower() == "skip" and self.terms.get("kind") == "lesson":
            self._start(following(self.fight.rules, self.terms))
            return
        if line.lower() in (*HINT, "x", "auto"):
            check_may_help(self.fight)
        super()._obey(line)

    def _keys(self) -> Sequence[str]:
        return super()._keys()[2 * is_unanswered(self.fight) :]

    def _step(self) -> bool:
        fight = self.fight
        if is_unanswered(fight) and not fight.roll and not fight.is_deciding(fight.as_at(0).turn):
            self._mark_puzzle()
            return False
        if fight.waiting != "over":
            return super()._step()
        self._let_foes_speak()
        advice, news = None, []
        if not fight.settings.get("closed"):  # it has only just ended
            self._emit(FieldEvent(fight=fight.as_at(-1)))
            try:
                news = record_result(fight)
            except InputError as error:
                news = [f"This fight is not in your record: {error}"]
            self._log(fight.recover())
            advice = None if self.terms.get("kind") in FIXED_LEVEL else note_result(fight)
        review = self._options.review(fight)
        if review.attribution and fight.save:
            note_mistakes(fight, fight.save.path.stem, review)
        self._emit(ReviewEvent(fight=fight, review=review))
        self._log([*news, *([advice.why] if advice else [])], EventKind.NEWS)
        self._ask_what_next(review, advice)
        return False

    def _mark_puzzle(self) -> None:
        self._log(mark(self.fight), EventKind.NEWS)
        self.fight.configure({"solo": self.terms | {"graded": True}})
        answers = {"n": "next puzzle", "a": "try again", "p": "play on"}
        self._ask_by_key(answers, self._after_puzzle)

    def _after_puzzle(self, key: str) -> None:
        if key == "n":
            self._start({"kind": "puzzle"})
        while key == "a" and self.fight.has_typed_line:
            self.fight.undo(whole_line=True)
            self._reset()

    def _ask_by_key(self, answers: dict[str, str], then: Callable[[str], None]) -> None:
        text = "   ".join([*(f"{key} {what}" for key, what in answers.items()), "q quit"])
        self._ask(text, answers, then)

    def _ask_what_next(self, review: Review, advice: LevelAdvice | None) -> None:
        kind, partner = self.terms.get("kind", ""), None
        is_climbing = kind == "rival" and self.fight.winner != "party"
        answers = {
            "n": "rematch" if is_climbing else f"next {'puzzle' if kind == 'puzzle' else 'fight'}"
        }
        with suppress(InputError):  # the next fight gives the cause
            partner = own_partner(self.fight)
        if partner and partner.progress.days:
            answers["t"] = f"train {partner.name}"
        if drafted := self.terms.get("drafted"):
            answers["k"] = f"keep {listed([sheet['name'] for sheet in drafted])}"
        if self._match and not is_climbing:
            answers["a"] = "again"
        answers |= list(RETRIES.items())[: len(review.mistakes)]
        if advice and advice.level != self._options.settings["level"]:
            answers["s"] = f"switch to {advice.level}"
        answers |= {"j": "journal", "u": "undo"}
        self._ask_by_key(answers, partial(self._go_on, review, advice))

    def _go_on(self, review: Review, advice: LevelAdvice | None, key: str) -> None:
        options, ask_again = self._options, partial(self._ask_what_next, review, advice)
        if key == "u":
            self._undo()
        elif key == "j":
            self._emit(ReviewEvent(fight=self.fight, review=review, as_journal=True))
            ask_again()
        elif key == "t":
            self._offer_training(ask_again)
        elif key == "k":
            self._log(
                (keep_foe(self.fight.rules, one) for one in self.terms["drafted"]), EventKind.NEWS
            )
            ask_again()
        elif key == "s" and advice:
            options.settings = options.settings | {"level": advice.level}
            self._say(f"From the next fight on, the foes are played by {advice.level}.")
            ask_again()
        elif key in RETRIES:
            options.seed += 1
            mistake = review.mistakes[list(RETRIES).index(key)]
            self._switch_to(self.fight.retried(mistake.at, options.seed, FightSave.create(PLAY)))
            self._say("Back you go, with fresh dice. The first try stays on record.")
            self._say(kind=EventKind.FIGHT_READY)
        elif self._match and (key == "a" or not self.terms):
            options.seed += 1
            self._switch_to(_new_fight(self._match._replace(seed=None), options))
            self._open(self._match, [])
        elif self.terms:
            is_puzzle = self.terms["kind"] == "puzzle"
            self._start(
                {"kind": "puzzle"} if is_puzzle else following(self.fight.rules, self.terms)
            )
        else:
            self._ended = True

    def _offer_training(self, afterwards: Callable[[], None]) -> None:
        if not ((partner := own_partner(self.fight)) and partner.progress.days):
            afterwards()
            return
        heading, listed_options = partner.activities()
        options = {str(key): one for key, one in enumerate(listed_options, 1)}
        answers = {key: f"{one.text} ({percent(one.chance or 0)})" for key, one in options.items()}

        def take(key: str) -> None:
            self._options.seed += 1
            self._log(partner.take(options[key], self._options.seed), EventKind.NEWS)
            self._offer_training(afterwards)

        self._log((f"  {key}  {text}" for key, text in answers.items()), EventKind.TYPING)
        self._ask(heading, answers, take)

    def _start(self, terms: SoloTerms) -> None:
        self._options.seed += 1
        fight, match, opening = _found(self.fight.rules, terms, self._options, self._emit)
        self.fight.close(finished=True)
        self._switch_to(fight)
        self._open(match, opening)

    def _switch_to(self, fight: RecordedFight) -> None:
        self.close()
        self.fight = fight
        self._overrides = _overrides(fight, self._options)
        self._stalled = False
        self._reset()
