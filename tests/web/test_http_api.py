"""`serve`'s requests over HTTP."""

import json

import jsonschema
import pytest
from starlette.testclient import TestClient

from beastmind.table.server import KEYS, OPS, Server
from tests.web.support import ORIGIN


@pytest.fixture
def bot(gm):
    return TestClient(gm.app, ORIGIN, headers={"Authorization": f"Bearer {gm.site.memory.token}"})


def test_the_replies_are_serves_and_fit_the_openapi_schema(bot, rules):
    schema, server, step = bot.get("/api/openapi.json").json(), Server(), {}

    def ask(op, **keys):
        reply = bot.post(f"/api/{op}", json=keys | (step if op == "act" else {})).json()
        shape = schema["paths"][f"/api/{op}"]["post"]["responses"]["200"]["content"]
        jsonschema.validate(reply, schema | shape["application/json"]["schema"])
        step["step"] = reply.pop("step")
        assert reply == server.reply(json.dumps({"op": op, **keys}).encode())
        return reply

    reply = ask("start", encounter=rules.encounter_files()[0].stem, seed=3, save=False)
    for _ in range(6):
        if reply["waiting"] != "over":
            reply = ask("act", choice=ask("suggest", agent="greedy")["choice"])
    ask("state", view="players")


def test_the_schema_has_every_op_with_its_keys(bot):
    schema = bot.get("/api/openapi.json").json()
    assert [*schema["paths"]] == [f"/api/{op}" for op in OPS]
    for op in OPS:
        keys = schema["components"]["schemas"][f"{op.title()}Request"]["properties"]
        assert [key for key in keys if key != "step"] == KEYS[op]


@pytest.mark.xdist_group("arcana-beast")
def test_an_act_that_is_sent_twice_happens_once(bot):
    step = bot.post("/api/start", json={"encounter": "ford", "seed": 1}).json()["step"]
    ruling = {"text": "hp ember -1", "step": step}
    assert [bot.post("/api/command", json=ruling).status_code for _ in range(2)] == [200, 409]
    assert "step" in bot.post("/api/command", json={"text": "hp ember -1"}).json()["error"]
    assert "needs a JSON body" in bot.post("/api/undo").json()["error"]
    assert bot.post("/api/state").json()["combatants"][0]["hp"] == 14 - 1
