"""`beastmind bestiary`, and the foes of `play --foe`."""

import pytest

from beastmind.cli.commands.bestiary import bestiary
from beastmind.cli.commands.play import play
from beastmind.errors import InputError
from beastmind.solo.named_foes import game_for, named_fight
from beastmind.solo.partners import player_of
from tests.bestiaries.sheets import GAMES, STATS, views


def test_the_list_says_where_each_sheet_is_and_what_is_wrong(saved, capsys):
    sheets = [f"{{name: {name}, {STATS}, notes: Wet.}}" for name in ("Leech", "Mudpup")]
    sheets += [f"{{name: Giant, {STATS}, hp: 0}}", "{name: Rope, price: 2}"]
    saved("home/bestiary/m.yaml", "".join(f"- {sheet}\n" for sheet in sheets))
    saved("home/bestiary/bad.csv", "1,2")
    bestiary(None, "arcana-beast", [])
    shown = " ".join(capsys.readouterr().out.split())
    assert "Arcana Beast: built in Ember Fire." in shown
    assert "bestiary Leech Wet. Mudpup Not used, since the built-in one has this name." in shown
    assert 'm.yaml line 3: "hp"' in shown
    assert "bad.csv line 1" in shown
    assert "Not sheets for Arcana Beast: Rope." in shown


def test_one_sheet_is_shown_whole_in_whichever_game_has_it(rules, saved, capsys):
    _, foe, _ = GAMES[rules.name]
    path = saved("m.yaml", f"\n- {{name: Leech, based_on: {foe}, lair: bog}}")
    bestiary("leech", None, [path])
    heading, base, *lines = capsys.readouterr().out.splitlines()
    assert (heading, base) == (f"Leech ({rules.title}): {path} line 2", f"Based on {foe}: built in")
    assert {"  name: Leech", "  lair: bog"} <= set(lines)
    assert 'Leech\'s "lair"' in lines[-1]


def test_foes_are_counted_and_find_their_game(rules, saved):
    hero, foe, keys = GAMES[rules.name]
    path = saved(
        "m.yaml", f"- {{name: Leech, {keys}, protects: Queen}}\n- {{name: 7 Sins, {keys}}}"
    )
    typed = ["2 leeches", "7 Sins", foe]
    assert game_for(typed, None, [path]) is rules
    encounter = named_fight(player_of(rules, hero), typed, [path], 0).encounter
    assert list(views(encounter)) == [hero, "Leech 1", "Leech 2", "7 Sins", foe]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"foes": ["Bog Hag, tuogh"]}, 'Did you mean "tough"'),
        ({"foes": ["Wolf, fire"]}, 'no kind of foe "fire"'),
        ({"foes": ["0 Mudpup"]}, "from 1 to 23"),
        ({"foes": ["Mudpup"], "source": "ford"}, "goes with a party file"),
        ({"foes": ["Mudpup"], "bestiaries": ["none.csv"]}, "no bestiary file"),
        ({"bestiaries": ["m.csv"]}, "where to find a --foe"),
    ],
)
def test_other_foes_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        play(**{"source": None} | options)
