"""Writes layouts.md from the games' enums and their comments: `python docs/make_layouts.py`."""

import inspect
from pathlib import Path

from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

PAGE = Path(__file__).with_name("layouts.md")
OPENING = """\
# Observations and actions

`python docs/make_layouts.py` writes this page from the code, and a test keeps the two equal.

An observation is a flat `float32` vector from the mover's side: the general features, then a row
for each combatant, in the order listed. Amounts are divided by a usual size and held to ±4. Spare
rows are zeros, and so is a finished fight. Actions are one `Discrete`: the plain verbs, then every
aimed verb for each row in turn. `env.unwrapped.feature_names` and `action_names` name each
position: `hp@3` is `hp` in row 3, and `a.{x, y}` below stands for `a.x`, then `a.y`.
"""


def comments(positions):
    """Each member's own comment, and the one on a line above it that heads a group."""
    own, above, heading = {}, {}, ""
    for line in inspect.getsource(positions).splitlines():
        code, _, comment = (part.strip() for part in line.partition("#"))
        if code:
            name = code.split()[0]
            own[name], above[name], heading = comment, heading, ""
        else:
            heading = comment
    return own, above


def table(title, block):
    own, above = comments(block.positions)
    lines = [f"### {title}", "", "| At | Name | Note |", "|---|---|---|"]
    for member in block.members:
        parts = block.parts.get(member, [])
        levels = (
            dict.fromkeys(level) for level in zip(*(p.split(".") for p in parts), strict=True)
        )
        name = member.name.lower() + "".join(f".{{{', '.join(level)}}}" for level in levels)
        span = f"{member:d}-{member + len(parts) - 1}" if parts else f"{member:d}"
        if above[member.name]:
            lines.append(f"| | **{above[member.name]}** | |")
        lines.append(f"| {span} | `{name}` | {own[member.name]} |")
    return "\n".join(lines) + "\n"


def page():
    sections = [OPENING]
    for system in SYSTEMS:
        rules = ruleset(system)
        layout = rules.layout
        sections += [
            f"## {rules.title}\n",
            f"Layout {layout.version}: {layout.general_features} + {layout.row_features} * rows"
            f" features, and {layout.plain_verbs} + {layout.aimed_verbs} * rows actions.\n",
            table("General features", layout.general),
            table("Each row", layout.row),
            table("Plain verbs", layout.plain),
            table("Aimed verbs", layout.aimed),
        ]
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
