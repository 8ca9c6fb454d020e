"""Drawing HTML from templates. Whatever is put in one is escaped, so it stays text."""

from functools import cache
from typing import TYPE_CHECKING

from beastmind.errors import printable

if TYPE_CHECKING:
    from jinja2 import Environment


def _as_shown(value: object) -> object:
    return printable(value).replace("+/-", "±") if type(value) is str else value


@cache
def templates(*packages: str) -> "Environment":
    """The templates of these packages, and then our own."""
    import jinja2  # most commands write no page

    loaders = [jinja2.PackageLoader(package) for package in (*packages, __package__)]
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        finalize=_as_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def whole_page(template: str, title: str, **context: object) -> str:
    """A page that needs no other file."""
    return templates().get_template(template).render(title=title, **context) + "\n"
