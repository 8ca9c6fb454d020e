"""What the party carries between `gm` fights: nothing is lost, and looking changes nothing."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from beastmind.analysis.simulation import sheets_of
from beastmind.cli.ui.resuming import open_save
from beastmind.errors import InputError
from beastmind.formats.saves import read_sealed, write_sealed
from beastmind.table.carry_over import carry_party_in, restore
from beastmind.table.gm_session import GMSession
from beastmind.table.gm_setup import begin_gm, read_for_gm, resume_gm
from beastmind.table.party_store import PARTY_FORMAT, read_store
from beastmind.table.saved_games import FightSave
from tests.support import EXTRAS, crowd
from tests.talking import talk
from tests.test_saves import AS_EDITORS_SAVE

STURDY = {"arcana-beast": "hp", "arkanthia": "hp", "blood-aria": "max_composure"}
FULL = 20


def sheets(rules, *names, hp=FULL):
    return [EXTRAS[rules.name][0] | {"name": name, STURDY[rules.name]: hp} for name in names]


def write(rules, path, *names, own_file=False, **more):
    """An encounter for those of these names. They are written into it, or into `party.json`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    party = sheets(rules, *names, **more)
    if own_file:
        (path.parent / "party.json").write_text(json.dumps({"system": rules.name, "party": party}))
    fight = crowd(rules, [], ["Foe"]) | {"party": "party.json" if own_file else party}
    path.write_text(json.dumps(fight | {"name": path.stem}))
    return path


def gm(path, *lines, options=()):
    sitting = talk(["gm", path, "--dice", "auto", "--seed", 1, *options], lambda _: iter(lines))
    assert sitting.complaints == []
    return sitting.table


def reopen(path, *lines):
    assert talk(["gm", path], lambda _: iter(lines)).complaints == []


def party(*args):
    talk(["party", *args], lambda _: ())


def next_fight(path):
    """Each member's HP as a fight would begin, and what the GM is told of doubts."""
    encounter, _, warnings, _ = carry_party_in(*read_for_gm(str(path)))
    return {sheet.name: sheet.hp for sheet in sheets_of(encounter, "party")}, " ".join(warnings)


def hp(path, name="Ann"):
    return next_fight(path)[0][name]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def fight(rules, tmp_path):
    return write(rules, tmp_path / "campaign" / "bridge.json", "Ann", "Bo", own_file=True)


def test_looking_at_any_save_or_party_changes_nothing(fight, home):
    first = gm(fight, "hp ann 12", "end", "x").save.path
    waiting = gm(fight, "hp ann 9", "end").save.path
    gm(fight, "hp ann 7", "end", "x")
    before = contents(home)
    for save in (first, waiting):
        reopen(save, "look", "log", "players", "q")
        talk(["review", save], lambda _: ())
    reopen(first, "")
    party(), party(fight)
    talk(["balance", fight, "--carried", "--fights", 2, "--party", "greedy"], lambda _: ())
    assert (contents(home), hp(fight)) == (before, 7)


def test_a_table_with_no_fight_stores_only_what_is_changed_at_it(fight, home):
    gm(fight.with_name("party.json"), "look", "x")
    assert read_store().parties == []
    gm(fight.with_name("party.json"), "hp ann 8", "x")
    assert hp(fight) == 8


@pytest.mark.parametrize(("answer", "left"), [("", 7), ("q", 7), ("y", 12)])
def test_an_older_fight_replaces_a_later_state_only_if_the_gm_agrees(fight, answer, left, capsys):
    older = gm(fight, "hp ann 12").save.path
    gm(fight, "hp ann 7", "end", "x")
    reopen(older, "end", "x", answer)
    assert 'from "bridge", which this fight did not begin from. Replace' in capsys.readouterr().out
    assert hp(fight) == left
    party(fight)
    states = dict(re.findall(r"(\w{7})  .*: Ann (\d+)/", capsys.readouterr().out))
    assert sorted(states.values()) == ["12", "7"]
    for state, then in states.items():
        party("--restore", state.upper())
        assert hp(fight) == int(then)
    party(fight, "--restore", "fresh")
    assert hp(fight) == FULL


def test_undo_and_redo_take_the_stored_state_with_them(fight):
    gm(fight, "hp ann 12", "end", "x")
    gm(fight, "hp ann 5", "end", "undo", "q")
    assert hp(fight) == 12
    save = gm(fight, "hp ann 5", "end", "undo", "redo", "x").save.path
    assert hp(fight) == 5
    reopen(save, "undo", "undo", "q")
    assert hp(fight) == 12
    assert (save.parent.parent / "saves" / save.name).exists(), "it is offered again"


def test_a_knockout_that_ended_the_fight_and_was_undone_is_not_carried(rules, tmp_path):
    alone = write(rules, tmp_path / "alone.json", "Ann")
    gm(alone, "hp ann 0", "undo", "q")
    assert hp(alone) == FULL


@pytest.mark.parametrize(("answer", "left"), [("n", 12), ("y", 17)])
def test_a_fresh_fight_asks_before_it_replaces_anything(fight, answer, left):
    gm(fight, "hp ann 12", "end", "x", options=["--fresh"])
    gm(fight, "hp ann -3", "end", "x", answer, options=["--fresh"])
    assert hp(fight) == left


@pytest.mark.parametrize("own_file", [False, True], ids=["in the encounter", "in a party file"])
def test_the_state_follows_a_moved_folder_and_not_a_copy(rules, tmp_path, own_file, capsys):
    old = write(rules, tmp_path / "old" / "a.json", "Ann", "Bo", own_file=own_file)
    gm(old, "hp ann 12", "end", "x")
    new = old.parent.rename(tmp_path / "new") / "a.json"
    gm(new, "hp ann -2", "end", "x")
    assert (hp(new), len(read_store().parties)) == (10, 1)

    copy = shutil.copytree(new.parent, tmp_path / "a copy") / "a.json"
    health, warnings = next_fight(copy)
    assert health["Ann"] == FULL
    file, state = re.search(r'`beastmind party "(.*)" --restore (\w+)`', warnings).groups()
    party(file, "--restore", state)
    gm(copy, "hp ann -1", "end", "x")
    assert (hp(copy), hp(new)) == (9, 10)


def test_a_fight_that_was_left_before_the_move_still_counts_after_it(fight, tmp_path):
    left = gm(fight, "hp ann 12").save.path
    moved = fight.parent.rename(tmp_path / "moved") / fight.name
    reopen(left, "end", "x")
    assert hp(moved) == 12


def test_of_two_parties_that_may_have_moved_here_neither_is_guessed(rules, tmp_path):
    for folder in "ab":
        gm(write(rules, tmp_path / folder / "x.json", "Ann"), "hp ann 12", "end", "x")
    for folder in "ab":
        shutil.rmtree(tmp_path / folder)
    health, warnings = next_fight(write(rules, tmp_path / "c" / "x.json", "Ann"))
    assert (health, warnings.count("--restore")) == ({"Ann": FULL}, 2)


def test_a_name_may_be_respelt(rules, tmp_path):
    for name, left in (("Zoe", FULL), ("zoe", 18), ("Zoë", 16), ("Zoe", 14)):
        path = write(rules, tmp_path / "a.json", name, own_file=True)
        assert next_fight(path) == ({name: left}, "")
        gm(path, f"hp {name} -2", "end", "x")


def test_a_doubtful_name_and_wounds_that_match_no_one_are_told_and_kept(rules, tmp_path):
    def with_members(*names):
        return write(rules, tmp_path / "a.json", "Bo", *names, own_file=True)

    gm(with_members("Hùng", "Hưng"), "hp Hùng 5", "hp Hưng 6", "end", "x")
    health, warnings = next_fight(with_members("Hung"))
    assert health["Hung"] == FULL
    assert "it is not clear that this is Hùng or Hưng" in warnings
    assert f"matching no one here: Hùng 5/{FULL}, Hưng 6/{FULL}" in warnings
    gm(with_members("Cal"), "end", "x")
    assert next_fight(with_members("Hưng", "Hùng"))[0] == {"Bo": FULL, "Hưng": 6, "Hùng": 5}


def test_one_who_was_away_is_not_taken_for_a_newcomer_of_a_like_name(rules, tmp_path):
    path = write(rules, tmp_path / "a.json", "Yuki", "Yūki", own_file=True)
    gm(path, "hp Yuki 5", "hp Yūki 6", "end", "x")
    gm(write(rules, path, "Yuki", own_file=True), "end", "x")
    write(rules, path, "Yuki", "Yūki", own_file=True)
    assert next_fight(path)[0] == {"Yuki": 5, "Yūki": 6}


def test_a_party_file_with_all_new_names_is_told_of_the_old_state(rules, fight):
    gm(fight, "hp ann 12", "end", "x")
    health, warnings = next_fight(write(rules, fight, "Cal", own_file=True))
    assert (health, "another party than Ann, Bo" in warnings) == ({"Cal": FULL}, True)


def test_two_groups_in_one_folder_share_nothing(rules, tmp_path):
    monday = write(rules, tmp_path / "monday.json", "Ann", "Bo")
    shared = {"arcana-beast": ["gauge 5"], "blood-aria": ["blood 1"]}.get(rules.name, [])
    gm(monday, "hp ann 12", *shared, "end", "x")
    for names in (["Cal", "Di"], ["Ann", "Cal"]):
        document, encounter = read_for_gm(str(write(rules, tmp_path / "b.json", *names)))
        assert carry_party_in(document, encounter).encounter is encounter
    gm(tmp_path / "b.json", "hp ann 3", "end", "x")
    assert (hp(monday), hp(tmp_path / "b.json")) == (12, 3)
    assert hp(write(rules, tmp_path / "guest.json", "Ann", "Bo", "Eve")) == 12


@pytest.mark.parametrize(("maximum", "left"), [(FULL, 6), (24, 10), (16, 2)])
def test_a_changed_sheet_keeps_the_damage_taken(rules, fight, maximum, left):
    gm(fight, "hp ann 6", "end", "x")
    assert hp(write(rules, fight, "Ann", "Bo", own_file=True, hp=maximum)) == left


def test_a_smaller_maximum_knocks_no_one_out(rules, fight):
    gm(fight, "hp ann 3", "end", "x")
    table = gm(write(rules, fight, "Ann", "Bo", own_file=True, hp=8))
    assert (table.combatants()[0].status, 0 < table.combatants()[0].hp <= 1) == ("active", True)


@pytest.mark.xdist_group("arkanthia")
def test_a_new_level_leaves_hedda_standing(tmp_path):
    """HP is (Strength / 2 + Constitution / 4) for each level, plus 10."""
    hedda = {"based_on": "Hedda", "strength": 8, "constitution": 8}
    path = tmp_path / "a.json"
    for level, lines, left in ((1, ["hp hedda 2.5", "end", "x"], 16), (3, [], 2.5 + 2 * 6)):
        party = [hedda | {"level": level}]
        path.write_text(json.dumps({"system": "arkanthia", "party": party, "foes": "Wolf"}))
        first = gm(path, *lines).as_at(0).combatants()[0]
        assert (first.hp, first.status) == (left, "active")


@pytest.mark.xdist_group("arcana-beast")
def test_a_binder_with_less_stamina_on_the_sheet_stays_conscious(tmp_path, capsys):
    path = tmp_path / "a.json"
    for stamina, lines in ((10, ["stamina mira 4", "end", "x"]), (5, [])):
        ember = {"based_on": "Ember", "binder": {"name": "Mira", "stamina": stamina}}
        path.write_text(json.dumps({"party": [ember], "foes": "Mudpup"}))
        gm(path, *lines)
    assert "Mira 1/5 Stamina" in capsys.readouterr().out


@pytest.fixture
def stored(fight):
    gm(fight, "hp ann 3", "end", "x")
    return read_store().parties[0].path


def test_a_stored_party_that_an_editor_saved_again_carries_the_same(fight, stored):
    text = stored.read_text()
    for how, as_saved in AS_EDITORS_SAVE.items():
        stored.write_bytes(as_saved(text))
        assert hp(fight) == 3, how


def test_a_damaged_party_is_refused_and_left_as_it_is(fight, stored):
    text = stored.read_text()
    edits = [re.sub(r'(hp|composure)": 3', r'\1": 5', text), text[:-20], "[]", "[" * 100_000, ""]
    for edited in edits:
        stored.write_text(edited)
        with pytest.raises(InputError, match=r"json is damaged, or has been edited\. With --fresh"):
            hp(fight)
    gm(fight, "hp ann 8", "end", "x", options=["--fresh"])
    assert (hp(fight), stored.read_text()) == (8, edits[-1])


@pytest.mark.parametrize("value", ["-3", '"three"', "[3]"])
def test_a_carried_value_out_of_range_is_refused(fight, stored, value):
    text = json.dumps(read_sealed(stored, PARTY_FORMAT))
    write_sealed(stored, json.loads(re.sub(r'("hp|"composure)": 3(\.0)?', rf'\1": {value}', text)))
    with pytest.raises(InputError, match=r"\.json is damaged"):
        hp(fight)


def test_a_party_from_a_newer_version_is_refused(fight, stored):
    write_sealed(stored, {"format": PARTY_FORMAT + 1})
    with pytest.raises(InputError, match="from a newer beastmind"):
        hp(fight)


def test_restore_refuses_what_it_cannot_do(fight, stored, home):
    before = contents(home)
    other = "bandits" if "arkanthia" not in stored.name else "ford"
    for args, cause in [
        (["--restore", "abc1234"], "no stored state"),
        (["--restore", "fresh"], "name the party's file"),
        ([other, "--restore", read_store().parties[0].current], "that state is of a party in"),
    ]:
        with pytest.raises(InputError, match=cause):
            party(*args)
    assert contents(home) == before


class Fight:
    """A table, and what a plain model of the promise expects of it."""

    def __init__(self, session, began):
        self.gm, self.began, self.result = session, began, None

    @property
    def table(self):
        return self.gm.fight

    def type(self, *lines):
        self.gm.advance()
        for line in lines:
            if not self.gm.over:
                self.gm.answer(line)
        self.gm._ended = False


class TwoTables(RuleBasedStateMachine):
    """In the model a state is its fight, Ann's HP and the state that it replaced, or None."""

    game = None
    seats = st.integers(0, 1)

    @initialize()
    def set_up(self):
        self.folder, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        self.patch.setenv("BEASTMIND_HOME", str(self.folder / "home"))
        self.file = write(self.game, self.folder / "a.json", "Ann", "Bo")
        self.open, self.closed, self.state, self.results = {}, [], None, set()

    def teardown(self):
        for seat in list(self.open):
            self.leave(seat)
        self.patch.undo()
        shutil.rmtree(self.folder)

    def leave(self, seat):
        if fight := self.open.pop(seat, None):
            fight.gm.close()
            self.closed.append(fight)

    def follow(self, fight, agreed=False):
        table, is_own = fight.table, self.state and self.state[0] is fight
        result = table.combatants()[0].hp if table.waiting == "over" else None
        if result is not None:
            self.results.add((table.save.path.stem, f"{result:g}/{FULL}"))
        base = self.state[2] if is_own else self.state
        if agreed or (result != fight.result and (is_own or self.state == fight.began)):
            self.state = base if result is None else (fight, result, base)
        fight.result = result

    @rule(seat=seats, fresh=st.booleans())
    def start(self, seat, fresh):
        self.leave(seat)
        session = begin_gm(str(self.file), "greedy", "auto", 1, fresh=fresh)
        self.open[seat] = Fight(session, None if fresh else self.state)

    @precondition(lambda self: self.open)
    @rule(data=st.data(), lines=st.lists(st.sampled_from(["end", "undo", "redo", "look", 0, 0])))
    def play(self, data, lines):
        fight = self.open[data.draw(st.sampled_from(sorted(self.open)))]
        for line in lines:
            fight.type(line or f"hp ann {data.draw(st.integers(3, FULL))}")
            self.follow(fight)

    @precondition(lambda self: self.open)
    @rule(data=st.data(), left=st.integers(3, FULL), answer=st.sampled_from("ynq"))
    def finish(self, data, left, answer):
        fight = self.open[data.draw(st.sampled_from(sorted(self.open)))]
        if not fight.gm.is_finished:
            for line in (f"hp ann {left}", "end"):
                fight.type(line)
                self.follow(fight)
            unasked = self.state == fight.began or (self.state and self.state[0] is fight)
            fight.type("x", answer)
            self.follow(fight, agreed=unasked or answer == "y")

    @precondition(lambda self: self.closed)
    @rule(seat=seats, data=st.data())
    def resume_or_reopen(self, seat, data):
        fight = self.closed.pop(data.draw(st.integers(0, len(self.closed) - 1)))
        self.leave(seat)
        before = contents(self.folder)
        fight.gm = resume_gm(open_save(str(fight.table.save.path), "gm"))
        self.open[seat] = fight
        fight.type("look")
        assert contents(self.folder) == before

    @precondition(lambda self: self.open)
    @rule(seat=seats, data=st.data())
    def retry(self, seat, data):
        first = self.open[data.draw(st.sampled_from(sorted(self.open)))]
        before, table = (
            first.table.save.path.read_bytes(),
            first.table.retried(0, 2, FightSave.create("gm")),
        )
        assert first.table.save.path.read_bytes() == before
        self.leave(seat)
        self.open[seat] = Fight(GMSession(table), first.began)

    @invariant()
    def the_next_fight_starts_as_the_model_says(self):
        assert hp(self.file) == (self.state[1] if self.state else FULL)

    @invariant()
    def every_result_is_kept(self):
        states = [state for party in read_store().parties for state in party.states]
        assert {(state.fight, state.roster["Ann"]) for state in states} == self.results
        assert len(read_store().parties) <= 1


def test_no_sequence_at_two_tables_loses_a_result(rules, monkeypatch):
    monkeypatch.setattr(TwoTables, "game", rules)
    monkeypatch.setattr("os.fsync", lambda _: None)
    run_state_machine_as_test(TwoTables, settings=settings(max_examples=12, stateful_step_count=25))


def test_every_kept_state_can_be_restored(fight):
    for left in (15, 11, 4):
        gm(fight, f"hp ann {left}", "end", "x")
    for state, left in zip(read_store().parties[0].states, (15, 11, 4), strict=True):
        restore(state.id)
        assert hp(fight) == left
