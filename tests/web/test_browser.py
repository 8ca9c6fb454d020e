"""The pages in Chromium, against the command itself."""

import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from beastmind.adventures.catalog import built_in_adventures
from tests.web.test_playing import duel

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_CHROMIUM = (
    "The browser tests need Chromium. Install it, as with `apt install chromium`, or give its path"
    " in BEASTMIND_CHROMIUM."
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
DOUBLE_TAP_SECONDS, PATIENCE_MS = 0.36, 240_000  # a first run compiles
arcana = pytest.mark.xdist_group("arcana-beast")
expect.set_options(timeout=PATIENCE_MS // 8)


@pytest.fixture(scope="module")
def chromium():
    path = os.environ.get("BEASTMIND_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Table:
    def __init__(self, chromium, folder):
        self._chromium, self._folder, self._contexts, self.faults = chromium, folder, [], []
        self.port = "0"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "beastmind", "web", "--no-browser", "--port", self.port]
        self.process = subprocess.Popen(
            command, cwd=self._folder, stdout=subprocess.PIPE, text=True
        )
        self.link = self.process.stdout.readline().strip()
        self.root, self.port = re.match(r"(.*:(\d+))/", self.link).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def open(self, link=None, **options):
        self._contexts.append(context := self._chromium.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("request", lambda one: one.url.startswith(self.root) or self.faults.append(one))
        page = context.new_page()
        page.goto(link or self.link)
        return page

    def close(self):
        for context in self._contexts:
            context.close()
        self.kill()


@pytest.fixture
def table(chromium, folder):
    table = Table(chromium, folder)
    yield table
    table.close()
    assert table.faults == []


def step_of(page):
    return page.get_attribute("#page", "data-step")


def moves_on(page, act):
    before = step_of(page)
    act()
    page.wait_for_selector(f'#page:not([aria-busy], [data-step="{before}"], [data-step=""])')


def tap(page, selector):
    time.sleep(DOUBLE_TAP_SECONDS)
    moves_on(page, page.locator(selector).first.click)


def begin(table, folder, button, **options):
    duel(folder, zones=["Bank", "Isle"])
    page = table.open(**options)
    tap(page, f"#own-1 button:has-text('{button}')")
    while page.locator("#roll").count():
        moves_on(page, lambda: page.locator("[data-enter]").press("Enter"))
    return page


def own_attacks(page):
    return page.locator(".log p", has_text="Ours attacks")


def check(page, axe):
    """At a phone's width and a laptop's, each in one theme. The next call swaps the themes."""
    check.themes = check.themes[::-1]
    for width, theme in zip((390, 1280), check.themes, strict=True):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        found = axe.run(page)
        assert found.violations_count == 0, f"{page.url} {width} {theme}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


check.themes = ("light", "dark")


def test_every_screen_passes_axe_and_fits_its_width(table, rules):
    page, axe = table.open(), Axe()
    page.goto(home := f"{table.root}/?game={rules.name}")
    check(page, axe)

    tap(page, "#built-in-1 button:has-text('Run as GM')")
    while not page.locator("#plan").count():
        moves_on(page, lambda: page.locator("[data-enter], #options button").first.press("Enter"))
    page.locator(".token.foes").first.click()
    page.wait_for_selector("#sheet")
    check(page, axe)
    page.goto(f"{table.root}/game/invite")
    player = table.open(page.inner_text("#link"))
    player.locator("#claim button").first.click()
    player.wait_for_selector("#release")
    check(player, axe)

    page.goto(home)
    tap(page, "#built-in-2 button:has-text('Play')")
    check(page, axe)
    page.click(".menu summary")
    tap(page, "#menu button[value=auto]")
    page.goto(table.root + page.get_attribute(".menu a", "href"))
    page.wait_for_selector(".chart")
    check(page, axe)

    page.goto(home)
    page.click("#new button")
    page.wait_for_selector("#forecast[data-fights='2400']")
    page.click("#foes-0-edit summary")
    check(page, axe)

    page.goto(
        f"{table.root}/adventure?game={rules.name}&source={next(iter(built_in_adventures(rules.name)))}"
    )
    tap(page, "#set-out button")
    check(page, axe)


@arcana
def test_the_smaller_screens_pass_axe(table, folder):
    duel(folder)
    page, axe = table.open(), Axe()
    tap(page, "#own-1 button:has-text('Run as GM')")
    page.wait_for_selector("#roll")
    check(page, axe)
    paths = (
        "game/invite",
        *(f"{name}?game=arcana-beast" for name in ("ladder", "foe", "record")),
        "partner?game=arcana-beast&answer=Pip",
        "adventure?game=arcana-beast&source=expedition",
    )
    for path in paths:
        page.goto(f"{table.root}/{path}")
        check(page, axe)


@arcana
def test_a_newcomer_attacks_within_three_taps_on_a_phone(table, folder):
    page = table.open(viewport={"width": 390, "height": 844}, has_touch=True)
    moves_on(page, page.get_by_role("button", name="Ember").tap)
    page.wait_for_selector("#options")
    moves_on(page, page.locator("button.move").first.tap)
    expect(page.locator(".log")).to_contain_text(re.compile("Ember (attacks|uses|Repositions)"))


@arcana
def test_a_turn_is_a_foe_and_an_action_and_a_double_tap_is_one(table, folder):
    page = begin(table, folder, "Play")
    page.locator(".token", has_text="Theirs 2").click()
    expect(page.locator("#options h3")).to_contain_text("Theirs 2")
    time.sleep(DOUBLE_TAP_SECONDS)
    moves_on(page, lambda: page.locator("button.move").first.dblclick(delay=60))
    expect(own_attacks(page)).to_have_text(["Ours attacks Theirs 2."])
    expect(page.locator(".log .new .die").first).to_be_visible()
    assert page.locator(".blow").count()
    page.emulate_media(reduced_motion="reduce")
    page.wait_for_function("() => !document.getAnimations().length", timeout=500)


@arcana
def test_a_fight_can_be_played_by_keyboard_alone(table, folder):
    duel(folder)
    page = table.open()

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("one => document.activeElement.matches(one)", selector):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {selector}")

    moves_on(page, lambda: tab_to("#own-1 button"))
    tab_to(".token[data-who='Theirs 2']")
    expect(page.locator("#options h3")).to_contain_text("Theirs 2")
    tab_to(".segments a:last-child")
    expect(page.locator("button.move").first).to_contain_text("3+")
    moves_on(page, lambda: tab_to("button.move"))
    expect(page.locator("#spoken")).to_contain_text("Bond Surge")
    expect(page.locator("#turn")).to_be_focused()
    expect(page.locator("button.move").first).to_contain_text("4d6")  # the toggle is for one turn
    moves_on(page, lambda: tab_to("button[value=undo]"))
    expect(own_attacks(page)).to_have_count(0)


@arcana
def test_a_gm_presses_enter_taps_drags_and_types(table, folder):
    page = begin(table, folder, "Run as GM")
    for line in ("rolls party auto", "auto party ask"):
        page.fill("#line", line)
        moves_on(page, lambda: page.press("#line", "Enter"))
    page.locator("#turn").focus()
    moves_on(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".log .new").first).to_be_visible()

    isle, token = (
        page.locator(".place", has_text="Isle"),
        page.locator(".token", has_text="Theirs 2"),
    )
    moves_on(page, lambda: token.drag_to(isle))
    expect(isle).to_contain_text("Theirs 2")
    token.click()
    page.fill("#hp-amount", "7")
    tap(page, "#hp button:has-text('Set')")
    expect(token).to_contain_text("7/90")

    page.fill("#line", "hp nobody 3")
    page.press("#line", "Enter")
    expect(page.locator("#typed .error")).to_contain_text("nobody")
    page.reload()
    expect(page.locator("#line")).to_have_value("hp nobody 3")


@pytest.mark.xdist_group("arkanthia")
def test_a_marker_is_dragged_across_the_map(table, folder):
    sides = "party: {based_on: Hedda, position: [0, 0]}\nfoes: {based_on: Wolf, position: [10, 0]}"
    (folder / "field.yaml").write_text(sides)
    page = table.open()
    page.goto(f"{table.root}/?game=arkanthia")
    tap(page, "#own-1 button:has-text('Run as GM')")
    page.locator(".map").scroll_into_view_if_needed()
    hedda, wolf = (
        page.locator(f".marker.{side} .plate").bounding_box() for side in ("party", "foes")
    )
    page.mouse.move(wolf["x"] + wolf["width"] / 2, y := wolf["y"] + wolf["height"] / 2)
    page.mouse.down()
    page.mouse.move((wolf["x"] + hedda["x"] + wolf["width"]) / 2, y, steps=4)
    moves_on(page, page.mouse.up)
    expect(page.locator(".log")).to_contain_text(
        re.compile(r"Wolf is now at \[(4\.[89]|5(\.[12])?), ")
    )


@arcana
def test_a_second_tab_the_back_button_and_a_killed_server_lose_and_repeat_nothing(table, folder):
    page = begin(table, folder, "Play")
    other = page.context.new_page()
    other.goto(page.url)
    tap(page, "button.move")
    expect(own_attacks(other)).to_have_count(1)
    page.go_back()
    expect(page.locator("#continue")).to_contain_text("open now")
    page.go_forward()
    expect(own_attacks(page)).to_have_count(1)

    page.fill("#note-text", "Half a thought")
    table.kill()
    expect(page.locator("#status")).to_contain_text("Cut off")
    page.locator("button.move").first.click()
    table.start()
    expect(page.locator("#status")).to_be_empty()
    expect(page.locator("#note-text")).to_have_value("Half a thought")
    expect(own_attacks(page)).to_have_count(1)
    tap(page, "button.move")
    expect(own_attacks(other)).to_have_count(2)


@arcana
def test_a_phone_that_slept_catches_up_and_takes_its_roll(table, folder):
    duel(folder)
    page = table.open()
    tap(page, "#own-1 button:has-text('Run as GM')")
    page.goto(f"{table.root}/game/invite")
    phone = table.open(page.inner_text("#link"), has_touch=True)
    page.goto(f"{table.root}/game")
    phone.get_by_role("button", name="Play Ours").tap()
    phone.wait_for_selector("#roll")

    def sleep(is_asleep):
        phone.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_asleep,
        )

    sleep(True)
    page.fill("#line", "announce Thunder rolls.")
    moves_on(page, lambda: page.press("#line", "Enter"))
    expect(phone.locator(".log")).not_to_contain_text("Thunder")
    sleep(False)
    expect(phone.locator(".log")).to_contain_text("Thunder rolls.")
    for face in "635":
        phone.locator(f"[data-face='{face}']").tap()
    phone.get_by_role("button", name="Take back").tap()
    tap(phone, "#roll .primary")
    expect(page.locator(".log")).to_contain_text("Ours, Initiative 2d6 4+: 6 3 = 1")


@arcana
def test_a_bad_upload_or_edit_gets_its_cause_in_place_and_the_forecast_follows(table, folder):
    page = table.open()
    file = {"name": "bad.yaml", "mimeType": "text/yaml", "buffer": b"party: [Zip]\nfoes: [Mudpop]"}
    page.set_input_files("[type=file]", file)
    expect(page.locator("#upload .error")).to_contain_text("bad.yaml line 2")
    page.set_input_files("[type=file]", file | {"buffer": b"party: [Zip]\nfoes: [Mudpup]"})
    page.click("#featured-prepare button")
    page.wait_for_selector("#forecast[data-fights='2400']")
    before = page.inner_text(".glance")
    page.click("#foes-0-edit summary")
    page.get_by_label("Brawn").first.fill("9")
    page.get_by_label("Endurance").first.fill("9")
    page.keyboard.press("Tab")
    page.wait_for_selector("#page[data-step='2'] #forecast[data-fights='2400']")
    assert page.inner_text(".glance") != before
    page.click("#text summary")
    expect(page.locator("#file-text")).to_have_value(re.compile("brawn: 9, endurance: 9"))
    page.fill("#file-text", typed := "party: [Zip]\nfoes: 3")
    page.click("#rewrite button")
    expect(page.locator("#rewrite .error")).to_contain_text("line 2")
    expect(page.locator("#file-text")).to_have_value(typed)
