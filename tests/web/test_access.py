"""Who gets in."""

import base64
import json
import os
import re
import shutil
import stat
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

import beastmind
from beastmind.cli.commands.web import web
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.table.saved_games import PLAY, FightSave
from beastmind.web import serving
from beastmind.web.access import MAX_UPLOAD_BYTES, RateLimit
from beastmind.web.routes import game, players, prepare, review, start
from tests.web.support import ORIGIN, PORT, running

pytestmark = pytest.mark.xdist_group("arcana-beast")
FIGHT = {"party": ["Ember"], "foes": ["Mudpup"]}


def every_route(app):
    routes = [one for part in (start, game, players, prepare, review) for one in part.router.routes]
    found = [(method, re.sub("{.*?}", "x", one.path)) for one in routes for method in one.methods]
    api = [("POST", path) for path in app.app.openapi()["paths"]]
    return [*found, *api, ("GET", "/api/openapi.json"), ("GET", "/static/app.js")]


def served(monkeypatch, capsys, share):
    """The addresses that the command listens on, and what it prints."""
    addresses = []

    def run(_, sockets):
        addresses.extend(one.getsockname()[0] for one in sockets)
        for one in sockets:
            one.close()

    monkeypatch.setattr(serving.Server, "run", run)
    monkeypatch.setattr(serving, "local_address", lambda: "127.0.0.2")
    web(None, 0, share, False)
    return addresses, capsys.readouterr().out


def test_it_listens_on_loopback_only_and_prints_its_link(folder, monkeypatch, capsys):
    addresses, printed = served(monkeypatch, capsys, share=False)
    assert addresses == ["127.0.0.1"]
    assert re.match(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}\n", printed)


def test_share_prints_the_players_link_a_code_and_a_warning(folder, monkeypatch, capsys):
    addresses, printed = served(monkeypatch, capsys, share=True)
    assert addresses == ["127.0.0.1", "127.0.0.2"]
    own, players = re.findall(r"http://127\.0\.0\.2:\d+/\?token=(\S+)", printed)
    assert own != players
    assert "not encrypted" in printed
    assert printed.count("█") > 100


def test_share_picks_a_real_adapter_on_a_private_network(monkeypatch):
    def adapters(**addresses):
        listed = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)

    adapters(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.9", six=("::1", 0, 0))
    assert serving.local_address() == "192.168.1.9"
    adapters(lo="127.0.0.1")
    with pytest.raises(InputError, match="on none"):
        serving.local_address()


def test_a_port_that_is_taken_is_named():
    (taken,) = serving.listen(0, None)
    with taken, pytest.raises(InputError, match=r"cannot listen on port \d+: .*--port"):
        serving.listen(taken.getsockname()[1], None)


def test_every_request_needs_a_token(gm):
    stranger, routes = TestClient(gm.app, ORIGIN), every_route(gm.app)
    assert len(routes) > 45
    for method, path in routes:
        for headers in ({}, {"Authorization": "Bearer no"}, {"Cookie": f"beastmind-{PORT}-gm="}):
            assert stranger.request(method, path, headers=headers).status_code == 403, path
    assert stranger.get("/?token=é").status_code == stranger.get("/?token=").status_code == 403


def test_the_token_is_exchanged_for_a_cookie_that_scripts_and_other_sites_cannot_use(gm):
    link = f"/?token={gm.site.memory.token}"
    response = TestClient(gm.app, ORIGIN).get(link, follow_redirects=False)
    assert (response.status_code, response.headers["location"]) == (303, "/")
    assert {"HttpOnly", "SameSite=lax"} <= {*response.headers["set-cookie"].split("; ")}
    assert gm.site.memory.token not in gm.page.html
    assert "default-src 'self'" in response.headers["content-security-policy"]


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_only_this_user_can_read_the_stored_tokens(gm, home):
    assert stat.S_IMODE((home / "web").stat().st_mode) == 0o700


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": f"rebound.invalid:{PORT}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_host_and_origin_are_checked(gm, headers):
    wanted = {"level": "novice", "dice": "own"}
    assert gm.client.post("/preferences", json=wanted, headers=headers).status_code == 403
    assert gm.client.get("/", headers=headers).status_code == 403
    assert gm.site.memory.level == "regular"
    assert gm.client.post("/preferences", json=wanted, headers={"Origin": ORIGIN}).is_success


def test_a_player_reaches_only_the_players_pages(gm):
    player = gm.guest()
    assert player.address == "/players"
    for method, path in every_route(gm.app):
        if not path.startswith(("/players", "/static")) and path != "/":
            assert player.client.request(method, path).status_code == 403, path
    headers = {"Authorization": f"Bearer {gm.site.memory.players_token}"}
    assert player.client.post("/api/saves", headers=headers).status_code == 403
    assert player.client.get("/static/%2e%2e/memory.py").status_code == 404


def test_renewing_the_players_token_shuts_the_old_one_out(gm):
    gm.start("gm", "ford")
    player, old = gm.guest(), gm.site.memory.players_token
    player.tap("claim", "Ember")
    gm.open("/game/invite")
    assert gm.send("renew").is_success
    new = gm.site.memory.players_token
    assert gm.send("renew").is_success  # a double tap
    assert old != new == gm.site.memory.players_token
    assert player.client.get("/players").status_code == 403
    assert player.client.get(f"/?token={old}").status_code == 403
    assert "Play Ember" in gm.guest().page.labels("claim")


def test_no_request_names_a_path_outside_the_folders(gm, folder, tmp_path):
    outside = tmp_path / "secret.yaml"
    outside.write_text(json.dumps(FIGHT | {"name": "Kept elsewhere"}))
    (folder / "link.yaml").symlink_to(outside)
    for path in (str(outside), "../secret.yaml", "link.yaml", "../missing.yaml"):
        (folder / "via.yaml").write_text(json.dumps(FIGHT | {"party": path}))
        (folder / "beasts.yaml").write_text(json.dumps(FIGHT | {"bestiary": path}))
        gm.start("gm", "minor")
        causes = [gm.refused("typed", line=f"join from {path}")]
        gm.open("/")
        for source in (path, "via.yaml", "beasts.yaml"):
            causes += [gm.refused("quick", how=how, source=source) for how in ("solo", "gm")]
            causes.append(gm.refused("new", source=source))
            causes.append(gm.client.post("/api/start", json={"encounter": source}).json()["error"])
        causes.append(gm.refused("quick", how="adventure", source=path))
        causes.append(gm.refused("quick", partner=path))
        assert all("is outside the folder" in cause for cause in causes), causes
    assert "Kept elsewhere" not in gm.open("/").text
    assert "no save" in gm.refused("quick", how="resume", source=str(outside))
    assert beastmind.start(outside).fight.header.name == "Kept elsewhere"  # only requests are held


def test_nothing_is_written_outside_the_folders(gm, folder, tmp_path):
    gm.tap("new")
    for name in ("../out.yaml", str(tmp_path / "out.yaml"), "..\\out.yaml"):
        assert "no folder" in gm.refused("save", text=name)
        file = {"name": name, "content": base64.b64encode(json.dumps(FIGHT).encode()).decode()}
        assert gm.client.post("/upload", json={"files": [file]}).status_code == 422
    assert not [*tmp_path.rglob("*out.yaml")]


def test_no_request_loads_a_model_or_code(gm, folder):
    model = shutil.copy(ruleset("arcana-beast").model, folder / "mine.onnx")
    (folder / "agent.py").write_text("open('ran', 'w')\nAgent = None")
    gm.start("gm", "minor")
    assert "loads no model" in gm.refused("typed", line="level mine.onnx")
    assert gm.refused("typed", line="level agent.py:Agent")
    gm.client.post("/api/start", json={"encounter": "minor"})
    assert "loads no model" in gm.client.post("/api/suggest", json={"agent": "mine.onnx"}).text
    assert not gm.client.post("/api/suggest", json={"agent": "agent.py:Agent"}).is_success
    save = FightSave.create(PLAY)
    save.close()
    beastmind.start(FIGHT, opponent=model, save=save.path).close()
    gm.open("/")
    assert "loads no model" in gm.refused("quick", how="resume", source=save.path.stem)
    assert not (folder / "ran").exists()


def test_requests_have_a_limit_on_size(gm):
    assert gm.client.post("/game/line", content=b" " * 1_000_001).status_code == 413
    assert gm.client.post("/upload", content=b" " * (MAX_UPLOAD_BYTES + 1)).status_code == 413
    assert gm.client.post("/game/line", content=iter([b"{}"])).status_code == 411


def test_requests_have_a_limit_on_rate_that_a_player_cannot_use_up_for_the_gm(folder):
    with running(folder, RateLimit(rate=0, burst=10)) as gm:
        player = gm.guest()
        statuses = [player.client.get("/players").status_code for _ in range(12)]
        assert statuses == [200] * 9 + [429] * 3
        assert gm.client.get("/").status_code == 200
