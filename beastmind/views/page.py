"""The frame of an HTML page that needs no other file."""

from html import escape

from beastmind.errors import printable

STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 1rem }
h1 { overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin: 1.8rem 0 .5rem }
"""


def tagged(tag: str, text: str) -> str:
    """An element whose content is escaped, so that it is never read as markup."""
    return f"<{tag}>{escape(printable(text))}</{tag}>"


def whole_page(title: str, generator: str, body: str, style: str) -> str:
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="generator" content="{generator}">
<meta name="viewport" content="width=device-width">{tagged("title", title)}
<style>{STYLE}{style}</style>
{tagged("h1", title)}
{body}
</html>
"""
