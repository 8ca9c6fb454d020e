"""The small functions that the templates use to word things."""

import re
from contextlib import suppress
from functools import cache
from pathlib import PurePath
from urllib.parse import urlencode

from jinja2 import Environment
from markupsafe import escape

from beastmind.errors import InputError
from beastmind.rules.text.field import initials, look_of
from beastmind.rules.text.menus import odds_in_words, percent
from beastmind.solo.oracle import tables
from beastmind.views.log_lines import log_line
from beastmind.views.page import templates

FEATURE_ICONS = {
    "high ground": "hill",
    "cover": "shield",
    "obscured": "mist",
    "difficult": "rough",
    "dead end": "wall",
}


def query(values: dict[str, object], **more: object) -> str:
    return "?" + urlencode({key: one for key, one in (values | more).items() if one})


def sentence(text: str) -> str:
    is_path = not text.partition(" ")[0].rstrip("?:,.").isalpha()
    return text if is_path else text[:1].upper() + text[1:]


def without(label: str, target: str | None) -> str:
    """A button under a foe's name need not repeat it."""
    if not target:
        return label
    named = (
        rf" (?:on|with|against) {re.escape(target)}(?= \(|$)|(?<!to) {re.escape(target)}(?= \(|$)"
    )
    return re.sub(named, "", label, count=1)


def key_in_words(key: str) -> str:
    return sentence(re.sub("(?<=[a-z])(?=[A-Z])|_", " ", key)) if key != "hp" else "HP"


def oracle_odds() -> list[str]:
    with suppress(InputError):  # asking it gives the cause
        return [*tables().odds]
    return []


@cache
def environment() -> Environment:
    jinja = templates(__package__)
    jinja.globals |= {"query": query, "look_of": look_of, "oracle_odds": oracle_odds}
    ours = (sentence, initials, without, key_in_words, percent, odds_in_words)
    jinja.filters |= {function.__name__: function for function in ours}
    jinja.filters |= {
        "feature_icon": lambda feature: FEATURE_ICONS.get(feature, "open"),
        "file_name": lambda source: PurePath(source).name,
        "log_line": lambda text, is_detail: log_line(text)._replace(is_detail=is_detail),
        "merged": lambda values, **more: values | more,
        "with_line_breaks": escape,
    }
    return jinja
