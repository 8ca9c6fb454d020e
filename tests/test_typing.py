"""Files as people type and save them, and their limits, in every game."""

import json
import re

import pytest

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.parsing import MAX_BYTES, parse, parse_text
from beastmind.formats.schemas import MAX_ITEMS, MAX_NAME
from beastmind.formats.typed import MAX_LINE
from beastmind.jit.sources import PACKAGE
from beastmind.rules.encounters import load_encounter
from beastmind.table.server import Server
from beastmind.training.settings import Settings
from tests.support import crowd
from tests.talking import talk

KEY = r"(?<![\w#])[a-z][a-zA-Z_]*(?=:)"
WORDS = r"\b(pack|aggressive|tactical|melee|high ground|one-handed|elite|Moss|Corvin|Gen)\b"
AS_TYPED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "capital keys": lambda text: re.sub(KEY, lambda key: key[0].upper(), text),
    "capital words": lambda text: re.sub(WORDS, lambda word: word[0].upper(), text),
    "accents": lambda text: re.sub(WORDS, lambda word: word[0].replace("e", "é"), text),
    "behaviour": lambda text: text.replace("behavior", "behaviour"),
    "spaces": lambda text: text.replace("_", " "),
    "hyphens": lambda text: text.replace("_", "-"),
    "quoted numbers": lambda text: re.sub(r"(?<=: )(\d+)(?![\d/.])", r'"\1"', text),
    "tabs past the indentation": lambda text: text.replace(": ", ":\t").replace("\n", "\t\n"),
    "directive": lambda text: f"%YAML 1.2\n---\n{text}\n...\n",
    "fenced": lambda text: f"```yaml\n{text}\n```\n",
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}
MISTAKES = [
    ("    count: 2", "\tcount: 2", "a tab"),
    ("    count: 2", "    cuont: 2", 'no key "cuont". Did you mean "count"?'),
    ("    count: 2", "    count: 25", 'less than or equal to 24, not "25"'),
    ("    count: 2", "    name: Again", 'duplicate key "name"'),
    ("    count: 2", "    Name: Again", '"name" is given twice'),
    ("    count: 2", "    count: two: three", "text with a colon in quotes"),
    ("    count: 2", "    // two of them\n    count: 2", "a comment starts with #"),
    ("    count: 2", "    count: !two", "starts with ! in quotes"),
    ("    count: 2", "    count: 2\x1b", "U+001B"),
    ("    count: 2", "    based_on: Nobody Known", 'no built-in sheet "Nobody Known"'),
]


@pytest.fixture
def sample(rules):
    return (rules.content / "template.yaml").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="fight.yaml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def same(one, other):
    return (one.fight.tobytes(), one.names) == (other.fight.tobytes(), other.names)


def test_an_encounter_as_people_type_it_is_the_same_fight(sample, saved):
    clean = load_encounter(saved(sample))
    for how, as_typed in AS_TYPED.items():
        assert same(load_encounter(saved(as_typed(sample))), clean), how


def test_a_party_file_as_people_type_it_is_the_same_party(sample, saved):
    party = re.search(r"^party:\n(.*?)\n\n", sample, re.M | re.S)
    clean = load_encounter(saved(sample))
    path = saved(sample.replace(party[0], "party: us.yaml\n"))
    for number, (how, as_typed) in enumerate(AS_TYPED.items()):
        saved(as_typed(party[number % 2]), "us.yaml")  # under `party`, or as a bare list
        assert same(load_encounter(path), clean), how


def test_training_settings_as_people_type_them_are_the_same(saved):
    text = "steps: 5000\nlearning_rate: 0.001\ngae_lambda: 0.5\n"
    for how, as_typed in AS_TYPED.items():
        settings = Document.read(saved(as_typed(text))).validate(Settings)
        assert (settings.steps, settings.learning_rate) == (5000, 0.001), how
    loud = saved("system: Blood Aria\ndevice: CPU\nopponents: [SELF, Runs/Old.onnx]")
    meant = Settings(system="blood-aria", opponents=["self", "Runs/Old.onnx"])
    assert Document.read(loud).validate(Settings) == meant
    with pytest.raises(InputError, match=r'line 2: .*Did you mean "arkanthia"'):
        Document.read(saved("steps: 5\nsystem: arkantia")).validate(Settings)


@pytest.mark.parametrize(("good", "bad", "cause"), MISTAKES)
def test_a_mistake_gets_its_line_and_cause(sample, saved, good, bad, cause):
    line = sample[: sample.index(good)].count("\n") + 1
    for content in (sample.replace(good, bad), sample.replace(good, bad).encode("utf-16")):
        with pytest.raises(InputError, match=rf"fight\.yaml line {line}: .*{re.escape(cause)}"):
            load_encounter(saved(content))


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "shift-jis"])
def test_another_encoding_is_refused_at_its_line(sample, saved, encoding):
    with pytest.raises(InputError, match=r"line 2: .*Save the file as UTF-8"):
        load_encounter(saved(sample.replace("A new", "A 90° new").encode(encoding)))


def test_based_on_or_just_the_name_starts_from_a_built_in_sheet(rules, saved):
    name, data = next(iter(rules.partners())), crowd(rules, [], ["Rat"])
    parties = [[{"based_on": name}], [name.upper()], str(saved(f"Based On: {name}", "one.yaml"))]
    first, *others = (load_encounter(data | {"party": party}) for party in parties)
    assert rules.narrator(first.names).name(0) == name
    assert all(same(first, other) for other in others)


@pytest.mark.parametrize(
    "sheet",
    ["based_on: Hedda\n  initiative: 3,5", "{based_on: Hedda, initiative: 3,5}",
     "{initiative: 3,50, based_on: Hedda}", "{based_on: Hedda, initiative: '3,5'}"],
)  # fmt: skip
def test_arkanthia_takes_a_decimal_comma_in_an_initiative(saved, sheet):
    encounter = load_encounter(saved(f"system: arkanthia\nfoes: Wolf\nparty:\n  {sheet}"))
    hedda = encounter.rules.narrator(encounter.names).combatants(encounter.fight[0])[0]
    assert hedda.details["initiative"] == 3.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("critical_moves:\n  3: {}\n  '3': {}", 'line 5: "3" is given twice'),
        ("elements:\n  fire: {}\n  Fire: {}", 'line 5: "Fire" is given twice'),
        ("zones: Here\nFOES: Mudpup", 'line 4: "foes" is given twice'),
        ("zones: Here\n---\nname: More", "line 4: a second document"),
    ],
)
def test_nothing_is_silently_dropped_from_an_arcana_beast_file(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        load_encounter(saved(f"party: [Ember]\nfoes: Mudpup\n{text}"))


def test_a_blood_aria_key_under_another_name_has_its_own_line(saved):
    text = "system: blood-aria\nparty: [Gen]\nfoes:\n  name: Rat\n  role: elite\n  hp: 0"
    with pytest.raises(InputError, match="line 6: "):
        load_encounter(saved(text))


@pytest.mark.parametrize("name", ["007", "2026-13-45", "0x1F", "1_000", "="])
def test_a_name_that_looks_like_something_else_stays_as_typed(saved, name):
    assert load_encounter(saved(f"name: {name}\nparty: [Ember]\nfoes: Mudpup")).name == name


def test_an_accent_is_one_character_however_it_was_saved(saved):
    assert load_encounter(saved("name: Zoe\u0308\nparty: [Ember]\nfoes: Mudpup")).name == "Zo\xeb"


def aliases(first, each):
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {each.replace('*', f'*a{n}, ' * 9)}\n" for n in range(6)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (MAX_BYTES + 1), "200,000 bytes"),
        ("[" * 5000, "20 deep"),
        ("&loop [*loop]", "20 deep"),
        (aliases("[1]", "[*]"), "30,000 keys and values"),
        (aliases("{b: 1}", "{<<: [*]}"), "30,000 keys and values"),
        (aliases("b" * 20_000, "[*]"), "1,000,000 characters"),
    ],
    ids=["bytes", "depth", "loop", "aliases", "merges", "long aliases"],
)
def test_a_file_past_a_limit_is_refused(saved, text, cause):
    with pytest.raises(InputError, match=f"limit of {cause}"):
        Document.read(saved(text))


def test_a_fight_takes_all_up_to_its_limits_and_nothing_past_them(rules):
    longest = "N" * MAX_NAME
    assert load_encounter(crowd(rules, ["Ann"], [longest], count=23)).rows == 24
    for data, cause in [
        (crowd(rules, ["Ann"], [longest + "N"]), "at most 80"),
        (crowd(rules, ["Ann"], ["Rat"] * 24), "at most 24"),
        (crowd(rules, ["Ann"], ["Rat"] * (MAX_ITEMS + 1)), "at most 500"),
        (crowd(rules, ["Ann"], ["Rat"], notes=[0] * 30_000), "30,000"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_encounter(data)


@pytest.mark.parametrize("command", ["play", "gm"])
def test_a_typed_line_past_the_limit_is_refused(command):
    typed = ["?" + "a" * MAX_LINE]
    sitting = talk([command, "ford", "--level", "greedy", "--seed", 1], lambda _: typed)
    assert sitting.complaints == ["a line is at most 1,000 characters."]


def test_serve_refuses_a_repeated_key_and_what_is_no_file(tmp_path):
    twice = Server().reply(b'{"op": "start", "encounter": "ford", "seed": 1, "seed": 2}')
    folder = Server().reply(json.dumps({"op": "start", "encounter": str(tmp_path)}).encode())
    assert twice["error"] == '"seed" is given twice.'
    assert folder["error"].endswith("is not a file.")


def test_a_built_in_file_reads_the_same_from_the_cache():
    for path in PACKAGE.rglob("*.yaml"):
        fresh, _, kept = parse_text(path.read_text("utf-8"), path), parse(path), parse(path)
        assert json.dumps(kept) == json.dumps(fresh), path
        assert kept.lc.data == fresh.lc.data
