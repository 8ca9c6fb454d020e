"""The player's own partners, who carry on between fights and grow.

A partner's sheet is a party file that the player may edit, so growth is written into that. The rest
is in a file of its own.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, cast

from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.confinement import check_may_read
from beastmind.formats.documents import Document
from beastmind.formats.editing import edited
from beastmind.formats.matching import match_option, spelt_as
from beastmind.formats.parsing import MAX_BYTES, decode, read_bytes
from beastmind.formats.saves import home, read_sealed, reporting_damage, write_sealed
from beastmind.rules.adventuring import SUCCESS, Option, TaskStep, adventure_rules, roll_dice
from beastmind.rules.encounters import games_for, system_of
from beastmind.rules.fights import new_tray
from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.parties import Notes, Party, as_json, party_after
from beastmind.solo.content import solo_content
from beastmind.solo.fitting import Player

PROGRESS_FORMAT = 1
DATA_SUFFIXES = (".yaml", ".yml", ".json")


def partners_folder() -> Path:
    return home() / "partners"


def progress_path(sheet_file: Path) -> Path:
    return home() / "progress" / f"{sheet_file.stem}.json"


@dataclass
class Progress:
    wins: int = 0
    fights: int = 0
    days: int = 0  # of downtime, earned and not yet spent
    latest_fight: str = ""
    status: dict[str, Any] = field(default_factory=dict)  # these two are as in `Party`
    notes: dict[str, Any] = field(default_factory=dict)
    task: dict[str, Any] = field(default_factory=dict)  # a day of downtime that has begun


class OwnPartner:
    def __init__(self, rules: Game, path: Path) -> None:
        from beastmind.adventures.loading import read_party  # most fights start sooner without it

        self.rules, self.path, self.progress = rules, path, Progress()
        self._growth = solo_content(rules)["growth"]
        if (stored := progress_path(path)).exists():
            data = read_sealed(stored, PROGRESS_FORMAT)
            with reporting_damage(stored):
                self.progress = Progress(**{key: data[key] for key in data if key != "format"})
        sheets, notes = as_json(read_party(rules.name, path)), cast(Notes, self.progress.notes)
        self.party = Party(rules.name, sheets, self.progress.status, notes)

    @classmethod
    def at(cls, rules: Game, source: str) -> "OwnPartner | None":
        """None for a built-in partner, and for any file but a lone sheet in the data folder."""
        path = Path(source)
        if path.parent != partners_folder().absolute() or "growth" not in solo_content(rules):
            return None
        party = data.get("party") if isinstance(data := Document.read(path).data, dict) else None
        is_alone = isinstance(party, list) and len(party) == 1
        return own if is_alone and len((own := cls(rules, path)).party.members) == 1 else None

    @property
    def name(self) -> str:
        return self.party.members[0]

    @property
    def standing(self) -> str:
        """Such as "3 wins in 4 fights. It grows again at 10 wins."."""
        wins, fights = self.progress.wins, self.progress.fights
        later = (at for at in self._growth.get("milestones", {}) if int(at) > wins)
        ahead = [at for at in later if self._milestone(self.party, at)[1]]
        score = f"{wins} win{'s' * (wins != 1)} in {fights} fight{'s' * (fights != 1)}."
        return score + "".join(f" Its next milestone is at {at} wins." for at in ahead[:1])

    def _milestone(self, party: Party, wins: str) -> tuple[Party, list[str]]:
        rules, effects = (
            adventure_rules(self.rules.name),
            self._growth.get("milestones", {}).get(wins),
        )
        return rules.apply_effects(party, rules.effects_type(**effects)) if effects else (party, [])

    def _become(self, party: Party) -> None:
        if party.roster != self.party.roster:
            text, data = (
                decode(read_bytes(self.path, MAX_BYTES), self.path),
                Document.read(self.path).data,
            )
            write_whole(
                self.path, edited(text, data, {("party", 0): party.sheets[self.name]}).encode()
            )
        self.party = party
        self.progress.status, self.progress.notes = party.status, dict(party.notes)
        stored = json.loads(as_json(asdict(self.progress)))
        write_sealed(progress_path(self.path), {"format": PROGRESS_FORMAT, **stored})

    def after_fight(self, fight: LiveFight, key: str, earned: bool) -> list[str]:
        """Rest, and grow if it was a win that the player `earned`. A fight counts once."""
        progress, rules = self.progress, adventure_rules(self.rules.name)
        if progress.latest_fight == key:
            return []
        party = rules.after_fight(party_after(self.party, fight.fights, fight.names))
        party, said = rules.rest(party, self._growth["rest"])[0], list[str]()
        progress.latest_fight, progress.fights = key, progress.fights + 1
        if earned:
            progress.wins += 1
            progress.days += "training" in self._growth
            party, said = self._milestone(party, str(progress.wins))
        self._become(party)
        return [f"{self.name} has {self.standing}", *said]

    def activities(self) -> tuple[str, list[Option[TaskStep]]]:
        """The next question of a day of downtime. Only what is rolled for lasts past the day."""
        rules, task = adventure_rules(self.rules.name), self.progress.task
        choice = rules.tasks_type(**self._growth["training"])
        if not task:
            task = (
                rules.prompt(self.party, choice, {}, frozenset()).options[0].then(SUCCESS).progress
            )
        prompt = rules.prompt(self.party, choice, task, frozenset())
        best_first = sorted(prompt.options, key=lambda one: not one.worthwhile)
        return prompt.heading, [one for one in best_first if one.roll] or best_first[:1]

    def take(self, option: Option[TaskStep], seed: int) -> list[str]:
        grade, said = SUCCESS, []
        if option.roll:
            grade, line = option.roll.read(roll_dice(new_tray(seed), option.roll))
            said.append(line)
        step = option.then(grade)
        self.progress.task = {} if step.result else step.progress
        self.progress.days -= bool(step.result)
        self._become(step.party)
        return [*said, *step.said]


def own_partners(rules: Game) -> list[OwnPartner]:
    """Any that cannot be read is left out. Naming its file gives the cause."""
    found = list[OwnPartner]()
    for path in sorted(partners_folder().absolute().glob("*.yaml")):
        with suppress(InputError):
            if system_of(Document.read(path)) == rules.name:
                found += filter(None, [OwnPartner.at(rules, str(path))])
    return found


def partners_by_name(rules: Game) -> dict[str, OwnPartner]:
    """One whose name is taken goes by its file's."""
    named: dict[str, OwnPartner] = {}
    for one in own_partners(rules):
        is_taken = one.name in named or one.name in rules.partners()
        named[one.path.stem if is_taken else one.name] = one
    return named


def find_partner(rules: Game, typed: str) -> str:
    """A built-in partner's name, or the absolute path of a party file."""
    if typed.lower().endswith(DATA_SUFFIXES):
        check_may_read(typed)
        return str(Path(typed).absolute())
    own = {} if typed in rules.partners() else partners_by_name(rules)
    name = match_option(typed, [*rules.partners(), *own], "partner")
    return str(own[name].path) if name in own else name


def game_with(partner: str) -> str | None:
    """The first game that has a partner of this name, or the game of this party file."""
    if partner.lower().endswith(DATA_SUFFIXES):
        return system_of(Document.read(Path(partner)))
    games = games_for(None, [])
    return next(
        (one.name for one in games if spelt_as(partner, [*one.partners(), *partners_by_name(one)])),
        None,
    )


def player_of(rules: Game, partner: str) -> Player:
    """`partner` is as `find_partner` gives it."""
    if not Path(partner).is_absolute():
        return Player(rules, {"party": {"based_on": partner}})
    own = OwnPartner.at(rules, partner)
    return player_in(rules, own.party) if own else Player(rules, {"party": partner})


def player_in(rules: Game, party: Party) -> Player:
    keys = json.loads(party.every_fight) | {"party": [*party.sheets.values()]}
    return Player(rules, keys, party)
