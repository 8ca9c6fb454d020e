"""The browser table's times, in Chromium against `beastmind web` itself."""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import httpx2
import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Each resolves to the time of day, in ms, of the first frame that shows the change.
WHEN = """test => { window.seen = new Promise(done => {
    const holds = new Function(`return ${test}`);
    const watch = new MutationObserver(() => {
        if (holds()) { watch.disconnect(); requestAnimationFrame(() => done(Date.now())); }
    });
    watch.observe(document.body, { subtree: true, attributes: true, childList: true });
}); }"""
TAP = "one => { const now = Date.now(); document.querySelector(one).click(); return now; }"
EDIT = """number => {
    const field = document.querySelector("#foes-0-sheet [type=number]"), now = Date.now();
    field.value = Number(field.value) + (number % 2 ? 1 : -1);
    field.dispatchEvent(new Event("change", { bubbles: true }));
    return now;
}"""


def encounter(system, size):
    rules = ruleset(system)
    partners = [*rules.partners()]
    kinds = [name for name in rules.builder.sheet_types[-1].shipped() if name not in partners]

    def team(names, label):
        return [{"based_on": names[n % len(names)], "name": f"{label} {n}"} for n in range(size)]

    return {"system": system, "party": team(partners, "Hero"), "foes": team(kinds[:4], "Foe")}


@contextmanager
def serving(data):
    """Yields the server's process, its address and its link."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "fight.yaml").write_text(json.dumps(data, indent=1))
        command = [sys.executable, "-m", "beastmind", "web", "--no-browser", "--port", "0"]
        env = os.environ | {"BEASTMIND_HOME": f"{folder}/.home"}
        with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
            link = server.stdout.readline().decode().strip()
            try:
                yield psutil.Process(server.pid), link.partition("/?")[0], link
            finally:
                server.terminate()


def expect_a_step(page):
    step = page.get_attribute("#page", "data-step")
    page.evaluate(WHEN, f"document.getElementById('page').dataset.step != '{step}'")


def timed_tap(page, selector, *others):
    """The ms until this page shows the next step, and until each of the others does."""
    for one in (page, *others):
        expect_a_step(one)
    began = page.evaluate(TAP, selector)
    times = [one.evaluate("window.seen") - began for one in (page, *others)]
    page.wait_for_selector("#page:not([aria-busy])")
    time.sleep(0.7)  # the motion ends
    return times


def begin(page, home, button):
    page.goto(home)
    page.select_option("#level", "expert")
    page.wait_for_selector("#page:not([aria-busy])")
    page.locator(f"#own-1 button:has-text('{button}')").press("Enter")
    page.wait_for_selector("#turn")


def type_lines(page, *lines):
    for line in lines:
        page.fill("#line", line)
        timed_tap(page, "#typed button")


def shown(times):
    return f"{statistics.median(times):.0f} ms, {np.percentile(times, 95):.0f}"


def taps(chromium, system, size, count):
    with serving(encounter(system, size)) as (_, root, link):
        page, home = chromium.new_context().new_page(), f"{root}/?game={system}"
        page.set_default_timeout(240_000)
        page.goto(link)
        solo, gm, later, edits = [], [], [], []
        while len(solo) < count:
            begin(page, home, "Play")
            while len(solo) < count and not page.locator(".result").count():
                first = "button.move" if page.locator("button.move").count() else "#turn button"
                solo += timed_tap(page, first)
        page.goto(f"{root}/game/invite")
        phone = chromium.new_context(viewport={"width": 390, "height": 844}).new_page()
        phone.goto(page.inner_text("#link"))
        while len(gm) < count:
            begin(page, home, "Run as GM")
            type_lines(page, "rolls party auto", "auto party ask")
            while len(gm) < count and not page.locator(".result").count():
                own, theirs = timed_tap(page, "[data-enter]", phone)
                gm, later = [*gm, own], [*later, theirs - own]
        weight = len(page.request.get(page.url).body())
        weight += sum(
            len(one.read_bytes()) for one in (files("beastmind.web") / "static").iterdir()
        )
        page.goto(home)
        page.click("#own-1-prepare button")
        page.click("#foes-0-edit summary")
        for number in range(1, 7):
            page.wait_for_selector(".glance")
            time.sleep(1)
            is_new = f"document.getElementById('page').dataset.step == {number}"
            page.evaluate(
                WHEN, f"{is_new} && document.getElementById('forecast').dataset.fights > 0"
            )
            edits.append(-page.evaluate(EDIT, number) + page.evaluate("window.seen"))
        cells = [*map(shown, (solo, gm, later, edits)), f"{weight / 1000:.0f} kB"]
        print(f"| {ruleset(system).title}, {size} a side | {' | '.join(cells)} |", flush=True)
        page.context.close()
        phone.context.close()


def watch(link, root, drawn):
    """As a player's page does: fetch it again whenever the server says that it has changed."""
    with httpx2.Client(base_url=root, timeout=60, follow_redirects=True) as client:
        client.get(link)
        with client.stream("GET", "/players/events") as events:
            for _ in filter(None, events.iter_lines()):
                drawn.append(re.search(r'data-step="(\w*)"', client.get("/players").text)[1])


def long_table(turns, players=12):
    data = encounter("arcana-beast", players)
    for sheet in (*data["party"], *data["foes"]):
        sheet["hp"] = 900
    with serving(data) as (server, root, link), httpx2.Client(base_url=root, timeout=240) as gm:

        def post(path, page="/game", **body):
            step = re.search(r'data-step="(\w*)"', gm.get(page).text)[1]
            began = time.perf_counter()
            gm.post(path, json={"step": step, **body}).raise_for_status()
            while 'id="turn"' not in (text := gm.get("/game").text):
                time.sleep(0.1)
            return re.search(r'data-step="(\w*)"', text)[1], began

        gm.get(link)
        gm.post("/preferences", json={"level": "expert", "dice": "auto"})
        post("/start", "/", how="gm", source="fight.yaml")
        for line in ("rolls party auto", "auto party ask"):
            post("/game/line", line=line)
        theirs = re.search(r"http://[^<\"]+token=[\w-]+", gm.get("/game/invite").text)[0]
        screens, times = [[] for _ in range(players)], []
        for drawn in screens:
            threading.Thread(target=watch, args=(theirs, root, drawn), daemon=True).start()
        print("\n| Turns | The GM's page | All twelve screens | The server's memory |")
        print("|---|---|---|---|")
        for turn in range(1, turns + 1):
            step, began = post("/game/line", line="")
            own = time.perf_counter()
            while not all(step in drawn[-2:] for drawn in screens):
                time.sleep(0.002)
            times.append((1000 * (own - began), 1000 * (time.perf_counter() - began)))
            time.sleep(0.1)  # they share one address here, and so one limit on the rate
            if turn % 100 == 0:
                cells = " | ".join(map(shown, zip(*times[-100:], strict=True)))
                memory = server.memory_info().rss / 1e6
                print(f"| {turn - 99} to {turn} | {cells} | {memory:.0f} MB |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="*", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--taps", type=int, default=20)
    parser.add_argument("--turns", type=int, default=500)
    options = parser.parse_args()
    print(
        "| Fight | A solo turn | A GM's Accept | The player's screen, after | A forecast | Page |"
    )
    print("|---|---|---|---|---|---|")
    with sync_playwright() as playwright:
        path = os.environ.get("BEASTMIND_CHROMIUM") or shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        for system in options.system:
            for size in (3, 12):
                taps(chromium, system, size, options.taps)
    if options.turns:
        long_table(options.turns)


if __name__ == "__main__":
    main()
