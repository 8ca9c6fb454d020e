"""Writes layouts.md from the games' enums and their comments: `python docs/make_layouts.py`."""

import inspect
from pathlib import Path

from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

PAGE = Path(__file__).with_name("layouts.md")
OPENING = """\
# Observations and actions

Use this page to look up what a position in an observation or an action mask means. An environment
has the same names:

```python
env = gym.make("beastmind/ArcanaBeast-v0").unwrapped
env.feature_names[7]  # "round"
env.action_names[45]  # the first aimed verb, with row 0 as its target
```

An observation is a flat `float32` vector, from the point of view of the combatant who is to move.
It has the general features, and then a row for each combatant, in the order listed. Amounts are
divided by a typical size, and clipped to ±4. Unused rows are zeros, and so is a finished fight.

The action space is one `Discrete`. First come the plain verbs, which have no target. Then come all
the aimed verbs for each row in turn.

In a name, `hp@3` means `hp` in row 3. Below, `a.{x, y}` stands for `a.x` and then `a.y`.
`python docs/make_layouts.py` writes this page from the code.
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


def table(title, positions):
    own, above = comments(positions)
    lines = [f"### {title}", "", "| At | Name | Note |", "|---|---|---|"]
    for member in (member for member in positions if member.name != "END"):
        parts = getattr(member, "parts", ())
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
