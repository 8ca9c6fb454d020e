"""Changing a value in a file's text, while everything else stays as it was typed."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from beastmind.formats.editing import REMOVED, edited, with_edits
from beastmind.formats.parsing import parse_text


def parsed(text):
    return json.loads(json.dumps(parse_text(text, Path("fight.yaml"))))


def with_hp(data, *foes):
    entries = data["foes"]
    whole = [{"based_on": one} if isinstance(one, str) else one for one in entries]
    return {("foes", at): whole[at] | {"hp": 70 + at} for at in foes}


BLOCK = """\
# The mill.
name: Mill   # at night
foes:
  # The leader.
  - &rook
    name: Rook
    hp: 9  # frail
    notes: |
      Black.
      # Not a comment.

  - <<: *rook
    name: Crow
  - *rook
  - Mudpup # a bare name
  -
    name: 'Owl'
    HP:
    zone: Loft
zones: [Yard, Loft]
"""
FLOW = """\
templates: {bird: &bird {name: Rook, hp: &frail 9}}
foes: [
  *bird,  # first
  &ann {name: Ann, Jr, hp: *frail},
  {<<: *ann, name: "Bo #2"}, &pup Mudpup, *pup
]
"""
INDENTLESS = "foes: &all\n- name: A\n  hp: 3\n- {name: B}\n- C\nevents: {reinforce: *all}"
PASTED = "```yaml\nfoes:\n  -\xa0name:\tA \n    hp: 3\t\n  - B\n```\n"
JSON = json.dumps({"name": "é", "foes": ["A", {"name": "B", "hp": 3}, {"name": "C"}]}, indent=2)
ONE_LINE = json.dumps(json.loads(JSON), separators=(",", ":"))
TEXTS = [BLOCK, FLOW, INDENTLESS, PASTED, JSON, ONE_LINE]
IDS = ["block", "flow", "indentless", "pasted", "json", "one line"]


@pytest.mark.parametrize("text", TEXTS, ids=IDS)
def test_only_the_chosen_foes_change_and_no_comment_is_lost(text):
    data = parsed(text)
    everyone = range(len(data["foes"]))
    cases = [with_hp(data, *everyone)]
    for at in everyone:
        others = [other for other in everyone if other != at]
        gone = {("foes", at): REMOVED}
        cases += [with_hp(data, at), gone, gone | with_hp(data, *others)]
    if len(everyone) > 2:
        cases += [{("foes", at): REMOVED for at in pair} for pair in combinations(everyone, 2)]
    for edits in cases:
        result = edited(text, data, edits)
        expected = [edits.get(("foes", at), data["foes"][at]) for at in everyone]
        assert parsed(result) == data | {"foes": [one for one in expected if one is not REMOVED]}
        assert parsed(result) == with_edits(data, edits)
        for comment in ("# The mill.", "# at night", "# The leader.", "# frail", "# a bare name"):
            assert (comment in result) == (comment in text)
        if text in (JSON, ONE_LINE):
            assert json.loads(result) == parsed(result)


@pytest.mark.parametrize(
    ("before", "hp", "after"),
    [
        ("- {name: A, hp: 3}  # x\n- B", 70, "- {name: A, hp: 70}  # x\n- B"),
        ("- name: A  # x\n\n- B", 70, "- name: A  # x\n  hp: 70\n\n- B"),
        ("- A  # x\n- B", 70, "- {based_on: A, hp: 70}  # x\n- B"),
        ("- &a {name: A}\n- *a", 70, "- {<<: &a {name: A}, hp: 70}\n- *a"),
        ("- &a\n  name: A\n- *a", 70, "- <<: &a\n    name: A\n  hp: 70\n- *a"),
        ("- &a {name: A}\n- B", 70, "- &a {name: A, hp: 70}\n- B"),
        ("- name: A  # x\n  hp: 3\n- B", REMOVED, "# - name: A  # x\n#   hp: 3\n- B"),
        ("- &a {name: A}\n- {<<: *a}", REMOVED, "# - {name: A}\n- {<<: &a {name: A}}"),
    ],
)
def test_the_text_is_what_a_person_would_type(before, hp, after):
    text = f"foes:\n{before}\n"
    data = parsed(text)
    edits = {("foes", 0): REMOVED} if hp is REMOVED else with_hp(data, 0)
    assert edited(text, data, edits) == f"foes:\n{after}\n"


@pytest.mark.parametrize(
    ("old", "path", "new"),
    [("a.yaml", "../a.yaml", "../a.yaml"), ("'a'", "../it's", "'../it''s'"), ('"a"', "b", '"b"'),
     ("a", "my #1: notes/a", '"my #1: notes/a"'), ("a", "2027/a", '"2027/a"')],
)  # fmt: skip
def test_a_path_keeps_its_quotes_and_gets_them_if_it_must(old, path, new):
    text = f"party: {old}  # ours\n"
    assert edited(text, parsed(text), {("party",): path}) == f"party: {new}  # ours\n"
