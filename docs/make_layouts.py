"""Writes layouts.md from the games' enums and their comments: `python docs/make_layouts.py`."""

import inspect
from pathlib import Path

from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layouts_of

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

`-v0` has layout 1, and `-v1` has layout 2: see [Versions](research.md#versions). Each table gives
the positions in both. An empty cell means that the layout lacks that name.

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


def place(names, among):
    """Where a member's names are in one layout."""
    found = [among.index(name) for name in names if name in among]
    span = "-".join(dict.fromkeys(map(str, found[:1] + found[-1:])))
    return f"{span} (up to `{among[found[-1]]}`)" if 0 < len(found) < len(names) else span


def table(title, part, layouts):
    positions, all_names = getattr(layouts[-1], part), getattr(layouts[-1].names, part)
    own, above = comments(positions)
    heads = [*(f"Layout {layout.version}" for layout in layouts), "Name", "Note"]
    lines = [f"### {title}", "", f"| {' | '.join(heads)} |", "|---" * len(heads) + "|"]
    for member in (member for member in positions if member.name != "END"):
        parts = getattr(member, "parts", ())
        levels = (
            dict.fromkeys(level) for level in zip(*(p.split(".") for p in parts), strict=True)
        )
        name = member.name.lower() + "".join(f".{{{', '.join(level)}}}" for level in levels)
        names = all_names[member : member + (len(parts) or 1)]
        span = " | ".join(place(names, getattr(layout.names, part)) for layout in layouts)
        if above[member.name]:
            lines.append(f"{'| ' * len(layouts)}| **{above[member.name]}** | |")
        lines.append(f"| {span} | `{name}` | {own[member.name]} |")
    return "\n".join(lines) + "\n"


def page():
    sections = [OPENING]
    for system in SYSTEMS:
        rules = ruleset(system)
        layouts = layouts_of(rules)
        sizes = [
            f"- Layout {layout.version}: {layout.general_features} + {layout.row_features} * rows"
            f" features, and {layout.plain_verbs} + {layout.aimed_verbs} * rows actions.\n"
            for layout in layouts
        ]
        sections += [
            f"## {rules.title}\n",
            "".join(sizes),
            table("General features", "general", layouts),
            table("Each row", "row", layouts),
            table("Plain verbs", "plain", layouts),
            table("Aimed verbs", "aimed", layouts),
        ]
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
