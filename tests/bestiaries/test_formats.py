"""A bestiary means the same in every format, however it was saved."""

import json
import re
from pathlib import Path

import pytest

from beastmind.errors import InputError
from beastmind.formats import sheet_files
from beastmind.rules.encounters import load_encounter
from tests.bestiaries.sheets import STATS, hp, same_fight

NUMBERS = {"stage": 1, "brawn": 3, "endurance": 2, "agility": 2, "spirit": 1, "technique": 1}
SIP = {"name": "Sip", "rank": 2, "range": "melee"}
NAME = "Bög Leech"
BODY = NUMBERS | {"leader": True, "qualities": ["Flight", "Slimy"], "specials": [SIP]}
LEECH = {"name": NAME} | BODY
FLOW = json.dumps(LEECH, ensure_ascii=False)
BLOCK = "".join(f"{key}: {json.dumps(value)}\n" for key, value in BODY.items())
NAMED = f"name: {NAME}\n{BLOCK}"
HEADER = "name,stage,brawn,endurance,agility,spirit,technique,leader,qualities,specials"
CELLS = [NAME, *"132211", "TRUE", "Flight | Slimy", '"{name: Sip, rank: 2, range: melee}"']
ROW = ",".join(CELLS)
CSV = f"{HEADER}\n{ROW}\n"


def indented(text, by="  "):
    return "".join(by + line for line in text.splitlines(keepends=True))


def table(delimiter):
    return f"{HEADER.replace(',', delimiter)}\r\n{delimiter.join(CELLS)}\r\n"


def with_specials(cell):
    return CSV.replace(CELLS[-1], cell)


FILES = {
    "list.yaml": f"- {{name: Other, {STATS}}}\n-\n{indented(NAMED)}- {{name: Last, {STATS}}}\n",
    "one.yaml": f"system: arcana-beast\n{NAMED}",
    "by-name.yml": f"name: My monsters\n{NAME}:\n{indented(BLOCK)}".replace(
        "name: My", "notes: My"
    ),
    "beside.yaml": f"system: arcana-beast\nname: Mine\nsheets:\n- {FLOW}\nelements: {{}}\n",
    "sections.yaml": f"name: Mine\nswamp: [{FLOW}]\nhills: [{{name: Goat, {STATS}}}]",
    "documents.yaml": f"{{name: Other, {STATS}}}\n---\n{NAMED}",
    "anchors.yaml": (
        f"templates:\n  - &sip {json.dumps(SIP)}\n  - &all\n    specials: [*sip]\n"
        f"sheets:\n  - &rat {{name: Rat, {STATS}}}\n  - <<: [*all, *rat]\n    name: {NAME}\n"
        "    leader: true\n    qualities: [Flight, Slimy]\n"
    ),
    "pasted.yaml": f"```yaml\n- {FLOW}\xa0\n```\n".encode("utf-16"),
    "list.json": json.dumps([{"name": "\U0001f41b"} | NUMBERS, LEECH], indent="\t"),
    "by-name.json": json.dumps({NAME: BODY}, separators=(",", ":")),
    "party.yaml": f"party: [Ember, {{based_on: Moss}}, {FLOW}]",
    "note.md": f"---\ntags: [a]\n{{{{date}}}}\n---\nHi.\n```yaml\n{NAMED}```\n```dice\n1d6\n```\n",
    f"{NAME}.md": f"```\n+--+\n|  |\n```\n~~~statblock\n{BLOCK}~~~\n",
    "titled.md": f"---\nname: {NAME}\n---\n> [!info]\n> ```yaml\n{indented(BLOCK, '> ')}> ```\n",
    "comma.csv": CSV,
    "semicolon.csv": table(";").replace(";3;", ";3,0;").replace("TRUE", "WAHR").encode("cp1252"),
    "tab.csv": table("\t").encode("utf-16"),
    "sep.csv": f"sep=;\r\n{table(';')}".encode("utf-8-sig"),
    "untidy.csv": (
        f"Monsters,,\n,,\n{HEADER.title()},hp,,\n\n,,,\nSwamp\n{ROW.replace(',3,', ',3.0,')},,,\n"
    ),
    "no-braces.csv": with_specials('"name: Sip, rank: 2, range: melee"'),
    "lines.csv": with_specials('"- name: Sip\r\n  rank: 2\r\n  range: melee"'),
    "json.csv": with_specials('"' + json.dumps([SIP]).replace('"', '""') + '"'),
    "commas.csv": CSV.replace("Flight | Slimy", '"Flight, Slimy"'),
    "dotted.csv": with_specials("Sip,2.0,melee").replace(
        "specials", "Specials.1.Name,specials.1.rank,specials.1.range"
    ),
}


def fight(bestiary, foe=NAME):
    return {"bestiary": str(bestiary), "party": "Ember", "foes": foe}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_fight_that_the_sheet_itself_does(saved, name):
    expected = load_encounter({"party": "Ember", "foes": LEECH})
    path = saved(f"vault/deep/{name}", FILES[name])
    assert same_fight(load_encounter(fight(path)), expected)
    assert same_fight(load_encounter(fight(path.parent.parent)), expected)


def test_names_stay_as_typed(saved):
    listed = saved(
        "a.yaml", f"- {{name: Kuro, the Elder, {STATS}, hp: 7}}\n- {{name: 1.10, {STATS}}}"
    )
    assert hp(fight(listed, "Kuro, the Elder"), "Kuro, the Elder") == 7
    assert hp(fight(listed, "1.10"), "1.10")
    emoji = saved("a.json", json.dumps([{"name": "\U0001f41b", "hp": 8} | NUMBERS]))
    assert hp(fight(emoji, "\U0001f41b"), "\U0001f41b") == 8


def test_a_vault_may_hold_much_else(saved):
    saved("vault/Session 1.md", "# Session 1\nWe met at the inn.\n")
    saved("vault/.trash/Leech.md", f"```yaml\n{{{STATS}, hp: 1}}\n```")
    saved("vault/map.png", b"\x89PNG")
    saved("vault/fight.yaml", f"party: Ember\nfoes: {{name: Leech, {STATS}, hp: 2}}")
    note = saved("vault/Leech.md", f"```yaml\n{{{STATS}, hp: 3}}\n```")
    encounter = load_encounter(fight(note.parent, "leech"))
    assert (hp(encounter, "Leech"), encounter.not_simulated) == (3, [])
    saved("vault/Bad.md", "\n```yaml\nname: [\n```")
    assert "Bad.md line" in load_encounter(fight(note.parent, "leech")).not_simulated[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.yaml",
            f"- name: A\n\n-\n{indented(NAMED.replace('agility', 'agilty'))}",
            "8: .*Did you",
        ),
        (
            "a.yaml",
            f"x-a: &a {{rank: 99}}\nsheets:\n- {FLOW[:-1]},\n   binder: *a}}",
            '4: "name" is m',
        ),
        ("a.yaml", f"- {FLOW}\n- name: A\n\tstage: 1", "3: a tab"),
        ("a.yaml", f"- {FLOW}\n- {{stage: 1}}", '2: .*needs a "name"'),
        ("a.yaml", f"- {FLOW}\n- {FLOW}", r"2: .*also the name of the sheet at .*a\.yaml line 1"),
        ("a.yaml", f"sheets: [{FLOW}]\nconditons: {{}}", '2: .*Did you mean "conditions"'),
        ("a.yaml", f"sheets: [{FLOW}]\n\nelements: {{mud: {{strng: fire}}}}", '3: .*"strong"'),
        ("a.json", json.dumps([LEECH | {"brawn": 99}], indent=1), '5: "brawn"'),
        ("a.md", f"One\n\n```yaml\n{NAMED.replace('spirit: 1', 'spirit: x')}```", '9: "spirit"'),
        (
            "a.csv",
            f'{HEADER},notes\nA,1,,,,,,,,,"x\ny"\n{ROW.replace(",3,", ",3.5,")}',
            '4: "brawn"',
        ),
        ("a.csv", with_specials('"{name: Sip"'), '2: "specials"'),
        (
            "a.csv",
            with_specials("name: Sip, rank: 2"),
            '2: "rank: 2" is in a column with no header',
        ),
        ("a.csv", f"{HEADER},Stage\n{ROW}", "1: two columns"),
        ("a.csv", f"{HEADER}\n{ROW.replace(NAME, '')}", '2: .*needs a "name"'),
        ("a.csv", ROW, "1: expected a header"),
        ("a.csv", f'{HEADER},notes\n{ROW},"6 feet\nRat,1\n', "2: a quote is never closed"),
    ],
)
def test_a_mistake_gets_the_bestiarys_own_line(saved, name, content, cause):
    with pytest.raises(InputError, match=rf"^\S*{name} line {cause}"):
        load_encounter(fight(saved(name, content)))


def test_the_limits_are_refused(saved, monkeypatch):
    def refused(path, cause):
        with pytest.raises(InputError, match=cause):
            load_encounter(fight(path))

    refused(saved("big.yaml", "#" * 5_000_001), "limit of 5,000,000 bytes")
    refused(saved("deep.json", "[" * 100_000), "limit of 20 deep")
    refused(saved("many.csv", "name,hp\n" + "A,1\n" * 5_001), "limit of 5,000 sheets")
    refused(saved("deep/" + "a/" * 9 + "a.md", "").parents[9], "limit of 8 folders deep")
    refused(saved("book.xlsx", b"PK"), "Save it as CSV")
    bomb = "".join(f"  a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    text = f"x-a:\n  a0: &a0 x\n{bomb}sheets: [{FLOW[:-1]}, x-b: *a12}}]"
    refused(saved("bomb.yaml", text), "limit of 30,000 keys and values")
    monkeypatch.setattr(sheet_files, "MAX_FILES", 2)
    notes = [saved(f"files/{n}.md", "") for n in range(3)]
    refused(notes[0].parent, "limit of 2 files")


def test_the_manuals_examples_load(saved):
    page = (Path(__file__).parents[2] / "docs/bestiaries.md").read_text(encoding="utf-8")
    marsh, fight, settings, *_ = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    saved("marsh.yaml", marsh)
    assert hp(saved("fight.yaml", fight), "Leech Queen") == 30
    saved("home/bestiary/pup.yaml", settings)
    saved("home/bestiary/Bog Hag.md", re.search(r"````markdown\n(.*?)````", page, re.DOTALL)[1])
    saved("home/bestiary/rats.csv", re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])
    encounter = load_encounter({"party": "Ember", "foes": ["Cinder Pup", "Bog Hag", "Rat King"]})
    assert "Burning" in encounter.names.conditions
    assert (hp(encounter, "Rat King"), encounter.names.combatants[3].binder) == (18, "Piper")
