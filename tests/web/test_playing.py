"""Solo fights, a GM's fights and adventures, through the pages."""

import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from random import Random
from threading import Event

import pytest

from beastmind.adventures.catalog import built_in_adventures
from beastmind.table.library import find_saved
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.web import host
from tests.support import run
from tests.web.support import running

arcana = pytest.mark.xdist_group("arcana-beast")
MOST_PAGE_BYTES = 200_000
MARKUP = "<img src=x onerror=a()>&amp;'\"{{7*7}}"
STATS = {"stage": 1, "brawn": 3, "endurance": 3, "agility": 2, "spirit": 2, "technique": 1}


def saved(gm):
    return RecordedFight.resume(FightSave(find_saved(gm.site.memory.open_game), read_only=True))


def written(folder, **data):
    (folder / "fight.yaml").write_text(json.dumps(data))
    return "fight.yaml"


def duel(folder, **more):
    """The player goes first, and it lasts."""
    party = {"name": "Ours", **STATS, "hp": 90, "binder": {"name": "Kim"}}
    foes = {"name": "Theirs", **STATS, "hp": 90, "count": 2}
    return written(folder, **{"party": party, "foes": foes} | more)


def until(gm, is_done, rng=None):
    for _ in range(600):
        if is_done():
            return gm.page
        gm.play_a_step(rng)
    pytest.fail(gm.page.text)


def test_a_quick_fight_is_played_to_its_end_reviewed_and_played_on(gm, rules):
    gm.open(f"/?game={rules.name}")
    gm.tap("quick")
    until(gm, lambda: gm.is_over, Random(1))
    fight, name = saved(gm), gm.site.memory.open_game
    assert {"party": "Victory", "foes": "Defeat", "standoff": "stand-off"}[
        fight.winner
    ] in gm.page.text
    gm.open(f"/review/{name}")
    assert "You began with a winning chance" in gm.open().text
    assert "comes up against" in gm.client.get(f"/review/{name}/journal.md").text
    gm.tap("play-on")
    assert (gm.site.memory.open_game != name, saved(gm).settings["retried"]) == (True, True)
    assert f"/review/{name}" in gm.open("/").links


def test_a_gm_runs_each_built_in_fight_by_tapping(gm, rules):
    for number, file in enumerate(rules.encounter_files()[:2]):
        gm.start("gm", file.stem)
        until(gm, lambda: gm.is_over, Random(number))
        gm.tap("answers")
        assert (gm.site.host.shown[1].prompt.waiting, saved(gm).settings["party_saved"]) == (
            "over",
            True,
        )


def test_an_adventure_is_played_to_an_ending_and_the_campaign_goes_on(gm, rules):
    source = next(iter(built_in_adventures(rules.name)))
    gm.open(f"/adventure?source={source}&game={rules.name}")
    gm.tap("set-out")
    gm.tap("note", line="We leave at dusk")
    for _ in range(12):
        gm.play_a_step()
    if "menu" in gm.page.forms:
        gm.tap("menu", "to the end")
    until(gm, lambda: "set-out" in gm.page.forms, Random(0))
    name = gm.site.memory.open_game
    assert "choices" in gm.tap("set-out").forms or "options" in gm.page.forms
    assert "We leave at dusk" in gm.open(f"/review/{name}").text


def test_each_combatant_has_a_sheet_and_a_full_field_is_a_small_page(gm, folder, rules):
    sheets = rules.builder.sheet_types
    party, foe = next(iter(rules.partners())), [*sheets[-1].shipped()][-3]
    sides = {"party": {"based_on": party, "count": 12}, "foes": {"based_on": foe, "count": 12}}
    gm.start("gm", written(folder, system=rules.name, **sides))
    gm.tap("menu", "dice here")
    for _ in range(30):
        if not gm.is_over:
            gm.play_a_step()
    static = sum(len(gm.client.get(path).content) for path in static_files())
    for sheet in saved(gm).combatants()[::6]:
        page = gm.open(f"/game?other=1&pick={sheet.name}")
        assert all(line.rpartition(": ")[2] in page.text for line in sheet.about)
        assert len(page.html.encode()) + static < MOST_PAGE_BYTES
        assert not re.search(r"(?:src|href|action)=\"(?:\w+:|//)", page.html)


def static_files():
    return [f"/static/{one.name}" for one in (files("beastmind.web") / "static").iterdir()]


@arcana
def test_the_command_is_a_toggle_that_previews_the_odds_and_one_undo_takes_all_back(gm, folder):
    gm.start("solo", duel(folder))
    steps = len(saved(gm).history)
    assert "4d6 4+" in gm.page.labels("options")[0]  # Brawn 3, and 1 for Direct
    gm.open("/game?toggle=1&pick=Theirs+2")
    assert "3d6 3+" in gm.page.labels("options")[0]  # a Bond Surge's Boost
    assert len(saved(gm).history) == steps
    gm.tap("options")
    assert {"Kim makes a Bond Surge: Ours is Boosted.", "Ours attacks Theirs 2."} <= {
        *saved(gm).log()
    }
    gm.tap("tools", "Undo")
    assert len(saved(gm).history) == steps


@arcana
def test_real_dice_are_asked_for_and_a_wrong_face_is_refused(gm, folder):
    gm.start("solo", duel(folder))
    gm.tap("menu", "real dice")
    assert "4d6 4+" in gm.tap("options").text
    assert "has no 7" in gm.refused("roll", line="7 1 1 1")
    gm.tap("roll", line="6 5 1 1")
    assert any("[6 5 1 1] = 2" in line for line in saved(gm).log())
    assert '<b class="die">5</b> <b class="die miss">1</b>' in gm.page.html


@arcana
def test_a_hint_can_be_followed(gm, folder):
    gm.start("solo", duel(folder))
    steps = len(saved(gm).history)
    assert re.match(r"Wins [<>]?\d+% ±\d+ \w", gm.tap("hint").labels("hints")[0])
    assert "hints" not in gm.tap("hints").forms
    assert len(saved(gm).history) > steps


@arcana
def test_the_field_shows_zones_who_is_close_the_gauge_and_the_clock(gm, folder):
    zones = [{"name": "Bank", "features": ["cover"]}, "Isle"]
    more = {"zones": zones, "objective": {"survive": 4}, "critical_moves": {6: {"obscure": "Isle"}}}
    gm.start("gm", duel(folder, **more))
    until(gm, lambda: "roll" not in gm.page.forms)
    for line in ("place theirs 1 close ours", "place theirs 2 isle", "condition ours dazed"):
        gm.rule(line)
    field = gm.site.host.shown[1].fight.board.field
    assert [(one.name, one.features, one.groups) for one in field.places] == [
        ("Bank", ("cover",), [["Ours", "Theirs 1"]]),
        ("Isle", ("open ground",), [["Theirs 2"]]),
    ]
    for words in ("6 Major Isle is now obscured.", "Objective 1 of 4", "Dazed · 1 turn"):
        assert words in gm.page.text


@pytest.mark.xdist_group("arkanthia")
def test_the_map_is_to_scale(gm, folder):
    party = {"based_on": "Corvin", "position": [0, 0]}
    foes = [{"based_on": "Wolf", "position": [30, 0]}, {"based_on": "Footpad", "position": [0, 10]}]
    gm.start("gm", written(folder, system="arkanthia", party=party, foes=foes))
    pins = re.findall(r'class="pin" d="M([\d.]+) ([\d.]+)L', gm.page.html)
    corvin, wolf, footpad = (complex(float(x), float(y)) for x, y in pins)
    assert wolf - corvin == pytest.approx((footpad - corvin) * 3j, abs=0.5)
    assert "shoots 20 m" in gm.open("/game?pick=Corvin").text


@pytest.mark.xdist_group("blood-aria")
def test_a_press_is_a_link(gm, folder):
    gm.start("gm", written(folder, system="blood-aria", party=["Akane", "Gen"], foes="Night Rat"))
    links = re.search(r"data-links='(.*?)'", gm.rule("aim night rat gen").html)[1]
    assert json.loads(links) == [["Night Rat", "presses", "Gen"]]


@arcana
def test_a_double_tap_or_a_stale_tab_changes_nothing(gm, folder):
    gm.start("solo", duel(folder))
    with ThreadPoolExecutor(4) as pool:
        statuses = [one.status_code for one in pool.map(lambda _: gm.send("options"), range(4))]
    gm.finish_jobs()
    assert sorted(statuses) == [200, 409, 409, 409]
    assert gm.send("tools", "Undo").status_code == gm.send("hint").status_code == 409
    assert sum(line.startswith("Ours attacks") for line in saved(gm).log()) == 1


@arcana
def test_a_double_tap_starts_one_fight(gm, home):
    assert [gm.send("quick").status_code for _ in range(2)] == [200, 409]
    gm.finish_jobs()
    assert len([*home.glob("saves/*.jsonl")]) == 1


@arcana
@pytest.mark.parametrize("how", ["solo", "gm", "adventure"])
def test_a_server_that_is_started_again_goes_on_and_repeats_nothing(folder, how):
    with running(folder) as gm:
        gm.start(how, "lantern-road" if how == "adventure" else duel(folder), partner="Ember")
        for _ in range(5):
            before = gm.page
            gm.play_a_step()
        last, cookies, path = gm.page, gm.client.cookies, find_saved(gm.site.memory.open_game)
        content = path.read_bytes()
    with running(folder) as gm:
        gm.client.cookies = cookies
        gm.open("/game")
        form = next(one for one in ("roll", "plan", "options", "choices") if one in last.forms)
        assert gm.open().labels(form)[:1] == last.labels(form)[:1]
        gm.page = before
        assert gm.send("tools", "Undo").status_code == 409
        assert path.read_bytes() == content


@arcana
def test_a_fight_goes_from_the_terminal_to_the_browser_and_back(gm, folder):
    run("play", duel(folder), typed="1\nq\n")
    gm.open("/")
    assert "Ours attacks Theirs" in gm.tap("continue").text
    gm.tap("note", line="Written in the browser")
    gm.tap("leave")
    assert "Written in the browser" in run("play", typed="y\nq\n").stdout


@arcana
def test_long_work_shows_progress_and_can_be_cancelled(gm, folder, monkeypatch):
    gm.start("solo", duel(folder))
    began = Event()

    def endless(_, progress):
        progress(0.25)
        began.set()
        while True:
            progress(0)

    monkeypatch.setattr(host, "hint", endless)
    assert gm.send("hint").is_success and began.wait(60)
    assert '<progress value="0.250"' in gm.client.get("/game").text
    gm.client.post("/game/cancel", json={})
    assert "Stopped." in gm.open().text
    assert "Ours attacks" in gm.tap("options").text


@arcana
def test_names_and_notes_with_markup_stay_text(gm, folder):
    party = {"name": f"P{MARKUP}", **STATS, "description": MARKUP}
    foes = {"name": f"F{MARKUP}", **STATS, "notes": MARKUP}
    name = written(folder, name=MARKUP, party=party, foes=foes, zones=[f"Z{MARKUP}"])
    pages = [gm.open("/"), gm.tap("own-1-prepare"), gm.open()]
    gm.start("gm", name)
    until(gm, lambda: "roll" not in gm.page.forms)
    pages += [gm.rule(f"announce {MARKUP}"), gm.guest().page]
    picks = [link for link in gm.page.links if link.startswith("?pick")]
    pages += [gm.open(f"/game{pick}") for pick in picks[:2]]
    pages += [gm.open(f"/review/{gm.site.memory.open_game}"), gm.open()]
    for page in pages:
        assert MARKUP in page.text
        assert "img" not in page.tags
        assert "<img" not in page.html


def upload(gm, **contents):
    sent = [
        {"name": name.replace("_", "."), "content": base64.b64encode(content).decode()}
        for name, content in contents.items()
    ]
    return gm.client.post("/upload", json={"files": sent})


@arcana
def test_an_upload_may_bring_its_party_and_bestiary(gm):
    fight = (
        b"\xef\xbb\xbfname: Brought along\r\nparty: us.yaml\r\nbestiary: them.csv\r\nfoes: [Newt]"
    )
    newt = b"name,stage,brawn,endurance,agility,spirit,technique\nNewt,0,1,1,1,1,1"
    assert upload(gm, us_yaml=b"party: [Zip]", fight_yaml=fight, them_csv=newt).is_success
    assert "Brought along" in gm.open("/").text
    assert "Newt" in gm.tap("featured", "Run as GM").text


@arcana
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a_yaml", b"party: [Zip]\nfoes:\n  - {based_on: Mudpup, agilty: 2}", "a.yaml line 3"),
        ("a_yaml", b"party: [Zip\nfoes: 1", "a.yaml line"),
        ("a_yaml", b"\xff\x00\x81 not text", "a.yaml"),
        ("a_yaml", b"", "a.yaml"),
        ("a_yaml", b"#" * 300_000, "larger than the limit"),
        ("a_png", b"x", "a.png is not YAML"),
        ("a_csv", b"name\nNewt", "needs an encounter"),
    ],
    ids=range(7),
)
def test_a_bad_upload_gets_its_cause_and_leaves_nothing(gm, home, name, content, cause):
    response = upload(gm, **{name: content})
    assert (response.status_code, cause in response.json()["error"]) == (422, True), response.text
    assert not [*home.glob("uploads/*")]


@arcana
def test_a_partner_is_built_question_by_question_and_listed(gm):
    address = "/partner?game=arcana-beast"
    assert "1 to" in gm.open(f"{address}&answer={'x' * 500}").text
    gm.open(address := f"{address}&answer=Quill")
    answers = ["Quill"]
    while "keep" not in gm.page.forms:
        answers.append(gm.page.forms[None].buttons[0][1] or "")
        gm.open(address := f"{address}&answer={answers[-1]}")
    for _ in range(2):
        assert gm.send("keep", answer=answers).is_success
    assert sum("Quill" in label for label in gm.open("/").labels("quick")) == 1
    assert "Quill" in gm.tap("quick", "Quill").text
