"""Small adventures to test with, and walking through one with scripted dice."""

import io
from contextlib import closing

from beastmind.adventures import transitions
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import own_party
from beastmind.cli.commands import play as play_command
from beastmind.games.arcana_beast.adventuring import status
from beastmind.rules.adventuring import SUCCESS
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.parties import party_after
from beastmind.table.campaign import Campaign
from beastmind.table.saved_games import campaign_path

ASH = {
    "name": "Ash",
    "stage": 1,
    "classification": "Bird",
    "brawn": 3,
    "endurance": 3,  # 14 HP
    "agility": 2,
    "spirit": 1,
    "technique": 1,
    "qualities": [{"name": "Flight", "rank": 2}],
    "binder": {
        "name": "Bo",
        "spirit": 3,
        "technique": 3,
        "stamina": 6,
        "talents": ["Persuasive"],
        "flaw": "Rather blunt",
    },
}
RAT = {"name": "Rat", "stage": 0, "hp": 3} | dict.fromkeys(
    ("brawn", "endurance", "agility", "spirit", "technique"), 1
)
OGRE = RAT | {"name": "Ogre", "stage": 4, "hp": 500, "brawn": 20, "agility": 9}
ENDS = {"won": {"ending": "victory"}, "lost": {"ending": "defeat"}}
BOTH = {"success": "won", "failure": "lost"}
SCRIPTED = {"level": "aggressive", "ally": None, "manual": []}


def written(*choices, scenes=None, **top):
    """A first scene with these choices, and two more that end it."""
    ends = [{"do": f"Be {name}", "go": name} for name in ENDS]
    first = {"first": {"choices": [*choices, *ends]}}
    return {"party": [ASH], "scenes": first | (scenes or {}) | ENDS} | top


class Walk:
    def __init__(self, data, party=None):
        self.adventure = load_adventure(data)
        self.state, self.said = transitions.start_adventure(
            self.adventure, party or own_party(self.adventure)
        )

    @property
    def options(self):
        return {one.key: one for one in transitions.prompt(self.adventure, self.state).options}

    def take(self, key, *faces):
        option = self.options[key]
        assert len(faces) == (option.roll.dice if option.roll else 0), option.roll
        self.state, self.said = option.then(option.roll.read(faces)[0] if faces else SUCCESS)
        return self

    def score(self, key, successes):
        dice = self.options[key].roll.dice
        return self.take(key, *[6] * successes, *[1] * (dice - successes))

    def fight(self):
        """The record of the fight that is due, to be looked at or changed."""
        from beastmind.adventures.simulation import encounter_for

        due = transitions.fight_due(self.adventure, self.state)
        self.encounter = encounter_for(self.state.party, due)
        self.fights = Fights.set_up(self.encounter, 1, new_tray(0))
        return self.fights.first

    def end_fight(self, won=True):
        party = party_after(self.state.party, self.fights, self.encounter.names)
        self.state, self.said = transitions.after_fight(self.adventure, self.state, party, won)
        return self

    def __getitem__(self, name):
        return next(one for one in status.adventurers(self.state.party) if one.name == name)

    def points(self, name):
        return status.points(self.state.party, self[name])

    @property
    def told(self):
        return " ".join(text for _, text in self.said)


def play(monkeypatch, capsys, source, typed, campaign=None, system=None, **options):
    """`beastmind play` in this process."""
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
    given = {"level": "aggressive", "ally": None, "dice": None, "seed": 1} | options
    play_command.play(source and str(source), campaign, system, plain=True, **given)
    return capsys.readouterr().out


def saved(name):
    with closing(Campaign.resume(campaign_path(name))) as campaign:
        return campaign
