"""A site in this process, and a visitor who uses its pages as the scripts in them do."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from typing import NamedTuple

from starlette.testclient import TestClient

from beastmind.web.access import RateLimit
from beastmind.web.app import create_app
from beastmind.web.memory import Memory
from beastmind.web.site import Site

PORT = 8420
ORIGIN = f"http://127.0.0.1:{PORT}"
UNLIMITED = 1e9


class Form(NamedTuple):
    action: str
    fields: dict
    buttons: list  # each is its name, its value and its words


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.forms, self.links, self.tags, self._words = html, {}, [], set(), []
        self._form = self._button = None
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.add(tag)
        if tag == "form":
            self._form = self.forms[given.get("id")] = Form(given["action"], {}, [])
        elif tag == "input" and self._form and "name" in given and given.get("type") != "checkbox":
            self._form.fields[given["name"]] = given.get("value", "")
        elif tag == "button" and self._form and given.get("type") != "button":
            self._button = []
            self._form.buttons.append((given.get("name"), given.get("value"), self._button))
        elif tag == "a":
            self.links.append(given["href"])

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form
        self._button = None if tag == "button" else self._button

    def handle_data(self, data):
        self._words.append(data)
        if self._button is not None:
            self._button.append(data.strip())

    def labels(self, form):
        return [" ".join(filter(None, words)) for _, _, words in self.forms[form].buttons]

    @property
    def step(self):
        return re.search(r'data-step="(\w*)"', self.html)[1]


class Visitor:
    def __init__(self, app, site, token):
        self.site, self.client = site, TestClient(app, ORIGIN)
        self.address = "/"
        self.open(f"/?token={token}")

    def open(self, address=None):
        self.finish_jobs()
        response = self.client.get(address or self.address)
        assert response.status_code == 200, response.text
        self.address, self.page = response.url.raw_path.decode(), Page(response.text)
        return self.page

    def finish_jobs(self):
        host = self.site.host
        for job in (host.job, host.hint, *(job for _, job in self.site.jobs.values())):
            assert job is None or job.wait(300)

    def send(self, form, button=0, **typed):
        """`button` is its place, or some of its words."""
        action, fields, buttons = self.page.forms[form]
        if isinstance(button, str):
            button = next(at for at, words in enumerate(self.page.labels(form)) if button in words)
        name, value, _ = buttons[button] if buttons else (None, None, None)
        return self.client.post(action, json=fields | ({name: value} if name else {}) | typed)

    def tap(self, form, button=0, **typed):
        response = self.send(form, button, **typed)
        assert response.status_code == 200, response.text
        return self.open(response.json()["go"])

    def refused(self, form, button=0, **typed):
        """The cause. On a first run the work may outlast the request, and the page then has it."""
        response = self.send(form, button, **typed)
        if response.status_code == 200:
            self.finish_jobs()
            assert self.site.host.job.error
            return self.site.host.job.error
        assert response.status_code == 422, response.text
        return response.json()["error"]

    def start(self, how, source="", **more):
        self.open("/")
        return self.tap("quick", how=how, source=str(source), **more)

    def rule(self, line):
        return self.tap("typed", line=line)

    def play_a_step(self, rng=None):
        """Whatever is asked for, with the first answer or a random one."""
        forms = self.page.forms
        if "roll" in forms:
            return self.tap("roll", "Roll for me")
        form = next(one for one in ("plan", "options", "choices", "answers") if one in forms)
        count = min(len(forms[form].buttons), 4) if form in ("options", "choices") else 1
        return self.tap(form, rng.randrange(count) if rng else 0)

    @property
    def is_over(self):
        return 'class="result' in self.page.html


@contextmanager
def running(folder, limit=None, **more):
    """Yields the GM, whose `guest` lets a player in."""
    site = Site(folder, Memory.recall(PORT), **more)
    app = create_app(site, limit=limit or RateLimit(UNLIMITED, UNLIMITED))
    gm = Visitor(app, site, site.memory.token)
    gm.app, gm.guest = app, lambda: Visitor(app, site, site.memory.players_token)
    try:
        yield gm
    finally:
        site.stop()
