"""The players' screens: what they may do, and what they must never be sent."""

import json
import re
from random import Random

import pytest

from tests.web.test_playing import arcana, duel, saved, until, written

SECRETS = ("Lurker", "Neverthere", "hush", "plans")
FOE_HP = {"arcana-beast": "hp", "arkanthia": "hp", "blood-aria": "progress"}


def secretive(rules, rng):
    partners = rng.sample([*rules.partners()], 2)
    sheets = rules.builder.sheet_types[-1].shipped()
    kinds = [name for name in sheets if name not in rules.partners()][:7]

    def foe(name, **more):
        prose = {"notes": "hush notes", "description": "hush prose"}
        return {"based_on": rng.choice(kinds), "name": name, **prose, **more}

    foes = [foe("Lurker", hidden=True), foe("Brute", **{FOE_HP[rules.name]: 37}), foe("Sneak")]
    events = [{"when": "round 25", "reinforce": foe("Neverthere")}]
    data = {"name": "The hush plot", "description": "hush", "party": partners, "foes": foes}
    return {"system": rules.name, **data, "events": events}


def without_the_step(page):
    return re.sub(r'data-version="[\w-]+"', "", page.html.replace(page.step, ""))


@pytest.mark.parametrize("seed", range(3))
def test_no_response_to_a_player_holds_a_secret_in_a_whole_random_fight(gm, folder, rules, seed):
    rng = Random(seed)
    gm.start("gm", written(folder, **secretive(rules, rng)))
    player, own_moves = gm.guest(), 0
    for _ in range(2):
        player.tap("claim")
    for _ in range(70):
        fight, plan = saved(gm), gm.site.host.shown[1].plan
        is_known = 2 not in fight.names.hidden
        secrets = [*SECRETS[is_known:], *([plan.plan.choices[-1].why] if plan else [])]
        pick = rng.choice(["Lurker", "Brute", "Sneak", "Neverthere"])
        page = player.open(f"/players?pick={pick}&toggle={rng.randrange(2)}")
        for secret in secrets:
            assert secret not in page.html
        assert not re.search(r"/ ?37\b|\d%", page.text)
        about = {side: set() for side in ("party", "foes")}
        for one in fight.combatants():
            about[one.side].update(one.about)
        for line in about["foes"]:
            assert line not in page.text or any(line in own for own in about["party"])
        if gm.is_over or fight.round > 20:
            break
        if {"roll", "options"} & page.forms.keys():
            player.play_a_step(rng)
            own_moves += 1
            gm.open()
        else:
            gm.rule("note hush") if rng.random() < 0.2 else gm.play_a_step()
    assert own_moves


def test_what_only_the_gm_knows_makes_no_difference_to_the_page(gm, folder, rules):
    gm.start("gm", written(folder, **secretive(rules, Random(0))))
    until(gm, lambda: "roll" not in gm.page.forms)
    player = gm.guest()
    gm.rule("note first")
    before = without_the_step(player.open("/players?pick=Brute"))
    for line in ("note more", "maxhp lurker 29", "behavior brute skittish", "rename lurker Other"):
        gm.rule(line)
        assert without_the_step(player.open()) == before, line
    gm.rule("reveal other")
    assert "Other" in player.open().text


@arcana
def test_a_player_acts_only_for_the_character_that_they_claimed_and_the_gm_can_undo(gm, folder):
    gm.start("gm", duel(folder, party=["Ember", "Moss"]))
    ann, bo = gm.guest(), gm.guest()
    ann.tap("claim", "Ember")
    assert "someone else" in bo.refused("claim", "Ember")
    assert "no such" in bo.refused("claim", character="Theirs 1")
    assert bo.client.post("/players/release", json={"character": "Ember"}).is_success
    bo.tap("claim", "Moss")

    def posted(who, path, **body):
        return who.client.post(path, json={"step": ann.page.step, **body}).status_code

    assert "Ember, Initiative" in ann.open().text
    assert posted(bo, "/players/roll") == posted(gm.guest(), "/players/roll") == 422
    assert "give the faces" in ann.refused("roll", line="hp theirs 1 0")
    ann.tap("roll", line="6 6 6")
    gm.open()
    until(gm, lambda: "options" in ann.open().forms)
    steps = len(saved(gm).history)
    assert "options" not in bo.open().forms
    assert posted(bo, "/players/take", option=0) == posted(ann, "/players/take", option=999) == 422
    assert "roll" in ann.tap("options").forms
    gm.open()
    gm.tap("tools", "Undo")
    assert len(saved(gm).history) == steps
    gm.open("/game/invite")
    gm.tap("release", "Ember")
    assert "options" not in ann.open().forms


@arcana
def test_a_solo_game_is_not_shown_to_players(gm, folder):
    gm.start("solo", duel(folder))
    page = gm.guest().page
    assert ("Waiting for the GM" in page.text, "Theirs" in page.html) == (True, False)


@arcana
def test_a_claim_follows_a_new_name_and_lasts_into_the_next_fight(gm, folder):
    gm.start("gm", duel(folder))
    player = gm.guest()
    player.tap("claim")
    gm.rule("rename ours Mine")
    assert "Give up Mine" in player.open().text
    (folder / "next.yaml").write_text(json.dumps({"party": "fight.yaml", "foes": ["Mudpup"]}))
    gm.start("gm", "next.yaml")
    assert "Give up Ours" in player.open().text
