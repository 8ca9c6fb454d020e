"""Saves that have been saved again, edited or damaged."""

import random
import re

import numpy as np
import pytest

from beastmind.agents.roster import load_agent
from beastmind.cli.ui.resuming import offer_saves
from beastmind.errors import InputError
from beastmind.formats import saves
from beastmind.formats.named_fields import Leaf, leaf_at, shape_of
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import SYSTEMS
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave, unfinished
from tests.coaching import typing
from tests.support import FUZZ, random_step, state

AS_EDITORS_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "no spaces": lambda text: text.replace('": ', '":').encode(),
}


@pytest.fixture
def template(rules):
    return load_encounter(rules.content / "template.yaml")


@pytest.fixture
def played(template):
    """A closed save of a few steps, of which the last is a ruling."""
    table = RecordedFight.begin(template, 1, {"party": "us"}, FightSave.create("gm"))
    for _ in range(4):
        table.act(table.suggest(load_agent("greedy", table.rules)).id)
    table.rule(f"hp {table.combatants()[0].name} 3")
    table.save.close()
    return table


def resumed(path):
    save = FightSave(path)
    try:
        return RecordedFight.resume(save)
    finally:
        save.close()


def test_a_save_that_an_editor_saved_again_resumes_and_goes_on(played):
    path, text = played.save.path, played.save.path.read_text()
    for how, as_saved in AS_EDITORS_SAVE.items():
        path.write_bytes(as_saved(text))
        table = resumed(path)
        assert table.history == played.history, how
        table.rule("note and on")
        assert resumed(path).history == table.history, how


def test_an_edited_save_is_refused_at_its_line_and_left_as_it_is(played):
    path, lines = played.save.path, played.save.path.read_text().splitlines(keepends=True)
    healed = re.sub(r'(hp|composure)": \d+', r'\1": 8', lines[-1])
    for number, edited in [
        (7, [*lines[:-1], healed]),
        (7, [*lines[:-1], healed.rstrip()]),
        (4, lines[:3] + lines[4:]),
        (5, lines[:4] + lines[3:]),
        (3, [*lines[:2], lines[2][:40] + "\n", *lines[3:]]),
        (3, [*lines[:2], "[" * 100_000 + "\n"]),
    ]:
        path.write_text("".join(edited))
        with pytest.raises(InputError, match=f"line {number} is damaged.* A copy without"):
            resumed(path)
        assert path.read_text() == "".join(edited)
        path.write_text("".join(edited[: number - 1]))
        assert resumed(path).history == played.history[: number - 2]


def test_a_save_cut_short_anywhere_loses_only_the_line_that_was_cut(played):
    path, content, lots = played.save.path, played.save.path.read_bytes(), random.Random(0)
    for length in [0, 30, *lots.sample(range(len(content) - 1500, len(content)), 8)]:
        path.write_bytes(content[:length])
        whole = content[: length + 1].count(b"\n") - 1
        if whole < 1:
            with pytest.raises(InputError, match="not whole"):
                resumed(path)
        else:
            table = resumed(path)
            assert table.history == played.history[:whole]
            table.rule("note and on")
            assert resumed(path).history == table.history


def test_no_changed_byte_gives_another_fight(played):
    path, content, lots = played.save.path, played.save.path.read_bytes(), random.Random(1)
    for _ in range(40 * FUZZ):
        at = lots.randrange(len(content) - 1)
        path.write_bytes(
            content[:at] + bytes([lots.choice(b'0179-"\n\0\xff ')]) + content[at + 1 :]
        )
        try:
            history = resumed(path).history
        except InputError as error:
            assert str(error).startswith(str(path))
        else:
            assert history == played.history


def test_what_was_undone_cannot_be_redone_after_something_else_has_happened(played):
    table = resumed(played.save.path)
    table.undo()
    table.rule("note another way")
    for one in (table, resumed(played.save.path)):
        with pytest.raises(InputError, match="nothing to redo"):
            one.redo()


def test_a_save_past_the_limit_is_refused(played, monkeypatch):
    monkeypatch.setattr(saves, "MAX_SAVE_BYTES", 1000)
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        resumed(played.save.path)


def test_saves_of_other_games_are_passed_over_without_being_replayed(played, monkeypatch):
    monkeypatch.setattr(RecordedFight, "resume", None)
    other = next(name for name in SYSTEMS if name != played.rules.name)
    assert offer_saves(typing(), "gm", other) is None
    assert [save.path for save in unfinished("gm", played.rules.name)] == [played.save.path]


def with_fields(played, changes):
    """Another step, with a good checksum, as from a version that means something else by it."""
    save = FightSave(played.save.path)
    save.add({"fight": changes})
    save.close()
    return save.path


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"actor": 23}, "actor cannot be 23"), ({"count": 25}, "count cannot be 25"),
     ({"luck": 1}, "luck"), ({"winner": "me"}, "ME"), ({"count": 2**40}, "out of bounds")],
)  # fmt: skip
def test_a_field_out_of_range_is_named(played, changes, cause):
    with pytest.raises(InputError, match=f"is damaged.*{cause}"):
        resumed(with_fields(played, changes))


def paths_in(shape, path=()):
    """Of each list, the first four."""
    if isinstance(shape, Leaf):
        return [".".join(path)]
    names = [name for name in shape if not name.isdigit() or int(name) < 4]
    return [found for name in names for found in paths_in(shape[name].shape, (*path, name))]


def test_whatever_passes_the_range_check_can_be_played_on(rules, played):
    """It shows most with NUMBA_BOUNDSCHECK=1."""
    text, lots, dice = played.save.path.read_text(), random.Random(2), np.random.default_rng(2)
    record, kinds = played.now.record, {}
    for path in paths_in(shape_of(rules.fight_type)):
        kinds.setdefault(re.sub(r"\d+", "", path), []).append(path)
    outcomes = set()
    for _ in range(30 * FUZZ):
        path = lots.choice(lots.choice(list(kinds.values())))
        leaf, offset = leaf_at(rules.fight_type, path)
        value = lots.choice([-100, -2, -1, 0, 1, 5, 7, 23, 24, 30, 127])
        if leaf.enum:
            value = lots.choice(list(leaf.enum)).name
        changes = {path: [*leaf.read(record, offset), value] if leaf.is_set else value}
        played.save.path.write_text(text)
        try:
            table = resumed(with_fields(played, changes))
        except InputError:
            outcomes.add("refused")
            continue
        outcomes.add("played")
        table._history.save = None
        print(changes)  # for a failure's report
        for _ in range(8):
            state(table)
            if table.waiting == "choice":
                table.suggest(load_agent(lots.choice(["behavior", "greedy"]), rules))
                table.fights.observe()
                random_step(table, dice)
    assert outcomes == {"refused", "played"}
