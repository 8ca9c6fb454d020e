"""Changing a few values in a YAML or JSON file, while the rest stays as it was typed."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from ruamel.yaml import YAML, events

from beastmind.formats.documents import Where
from beastmind.formats.parsing import tidied

REMOVED = object()  # as the new value of an item in a list
Edits = Mapping[Where, Any]  # the new value at each place
NEEDS_NO_QUOTES = r"(?!(?i:true|false|null)$)(\.{0,2}/|[^\W\d_])[\w ./'-]*(?<! )"


def with_edits(data: Any, edits: Edits) -> Any:
    """A copy of the data. Whatever else shares a changed part, as an alias does, is unchanged."""
    if () in edits:
        return edits[()]
    below: dict[str | int, dict[Where, Any]] = {}
    for where, value in edits.items():
        below.setdefault(where[0], {})[where[1:]] = value
    if isinstance(data, list):
        items = (with_edits(one, below[at]) if at in below else one for at, one in enumerate(data))
        return [item for item in items if item is not REMOVED]
    return dict(data) | {key: with_edits(data.get(key), inner) for key, inner in below.items()}


@dataclass(eq=False)
class _Node:
    """A value as it is written. Its span includes its anchor."""

    event: Any
    start: int
    end: int
    children: list["_Node"] = field(default_factory=list)  # a mapping's keys and values in turn
    aliases: list["_Node"] = field(default_factory=list)  # of this node
    target: "_Node | None" = None  # if it is an alias

    @property
    def is_mapping(self) -> bool:
        return isinstance((self.target or self).event, events.MappingStartEvent)

    @property
    def is_block(self) -> bool:
        return isinstance(self.event, events.CollectionStartEvent) and not self.event.flow_style

    @property
    def is_empty(self) -> bool:
        return isinstance(self.event, events.ScalarEvent) and not (self.event.value or self.quote)

    @property
    def quote(self) -> str:
        return getattr(self.event, "style", None) or ""

    def pairs(self) -> list[tuple["_Node", "_Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _tree(text: str) -> _Node:
    seen = "\n".join(tidied(line).ljust(len(line)) for line in text.split("\n"))
    open_nodes, anchors = [_Node(None, 0, 0)], dict[str, _Node]()
    for event in YAML().parse(seen):
        if isinstance(event, events.CollectionEndEvent):
            node = open_nodes.pop()
            node.end = node.children[-1].end if node.is_block else event.end_mark.index
        elif isinstance(event, events.NodeEvent):
            start, siblings = event.start_mark.index, open_nodes[-1].children
            node = _Node(event, start, start + len(seen[start : event.end_mark.index].rstrip()))
            if node.is_empty and open_nodes[-1].is_mapping and siblings:
                colon = re.compile(r"( *:)?").match(seen, siblings[-1].end)
                node.start = node.end = colon.end() if colon else start
            siblings.append(node)
            if isinstance(event, events.AliasEvent):
                node.target = anchors[event.anchor]
                node.target.aliases.append(node)
            elif event.anchor:
                anchors[event.anchor] = node
            if isinstance(event, events.CollectionStartEvent):
                open_nodes.append(node)
    return open_nodes[0].children[0]


def _differences(where: Where, old: Any, new: Any) -> Iterator[Where]:
    """The smallest parts that must be written."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        for key, value in new.items():
            yield from _differences((*where, key), old.get(key), value)
    elif isinstance(old, list) and isinstance(new, list) and 0 < len(old) <= len(new):
        for at, pair in enumerate(zip_longest(old, new, fillvalue=REMOVED)):
            yield from _differences((*where, at), *pair)
    elif old != new:
        yield where


class _Text:
    """The text is parsed again after each step, so that no step can get in another's way."""

    def __init__(self, text: str) -> None:
        self.text = text
        root = _tree(text)
        self._is_json = not root.is_block and root.children[0].quote == '"'

    def _put(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return f"{self.text}\n".index("\n", at)

    def _written(self, value: Any, quote: str = "") -> str:
        """On one line."""
        if isinstance(value, dict):
            return f"{{{', '.join(self._pair(*pair) for pair in value.items())}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self._written, value))}]"
        if isinstance(value, str) and not self._is_json and quote != '"':
            if quote == "'" and value.isprintable():
                return "'{}'".format(value.replace("'", "''"))
            if re.fullmatch(NEEDS_NO_QUOTES, value):
                return value
        return json.dumps(value, ensure_ascii=not str(value).isprintable())

    def _pair(self, key: str | int, value: Any) -> str:
        return f"{self._written(key)}: {self._written(value)}"

    def _copy_of(self, node: _Node) -> str:
        """On one line, with no anchors or aliases."""
        node = node.target or node
        if node.is_mapping:
            pairs = ([one for one in pair if not one.is_empty] for pair in node.pairs())
            return f"{{{', '.join(': '.join(map(self._copy_of, pair)) for pair in pairs)}}}"
        if not isinstance(node.event, events.ScalarEvent):
            return f"[{', '.join(map(self._copy_of, node.children))}]"
        stays_plain = not node.quote and not re.search(r"[][{},\n]", node.event.value)
        return str(node.event.value) if stays_plain else self._written(node.event.value, '"')

    def _unshare(self, node: _Node) -> None:
        """Hand the node's anchor, with a copy of its value, to its first alias."""
        anchor, heir = f"&{node.event.anchor}", node.aliases[0]
        self._put(heir.start, heir.end, f"{anchor} {self._copy_of(node)}")
        at = self.text.index(anchor, node.start)
        end = at + len(anchor)
        self._put(*((at, end + 1) if self.text[end] == " " else (at - 1, end)), "")

    def _add_key(self, node: _Node, pair: str) -> None:
        last_key, last = node.children[-2:]
        indent = self.text[self._line_start(last_key.start) : last_key.start]
        if node.is_block:
            end = self._line_end(node.end)
            self._put(end, end, f"\n{' ' * len(indent)}{pair}")
        else:
            self._put(last.end, last.end, f",{' ' if indent.strip() else chr(10) + indent}{pair}")

    def _add_item(self, items: _Node, item: str) -> None:
        last = items.children[-1]
        if items.is_block:
            dash = [*re.finditer(r"(?m)^ *-", self.text[: last.start])][-1][0]
            end = self._line_end(items.end)
            self._put(end, end, f"\n{dash} {item}")
        else:
            self._put(last.end, last.end, f", {item}")

    def _override(self, node: _Node, pair: str) -> None:
        """Merge the mapping into a new one, so that its other uses stay as they are."""
        if not node.is_block:
            self._put(node.start, node.end, f"{{<<: {self.text[node.start : node.end]}, {pair}}}")
            return
        first, end = node.children[0].start, self._line_end(node.end)
        indent = " " * (first - self._line_start(first))
        inner = re.sub(r"\n(?=.)", "\n  ", self.text[node.start : end])
        in_place = node.start - self._line_start(node.start) == len(indent)
        lead = "" if in_place else f"\n{indent}"
        self._put(node.start, end, f"{lead}<<: {inner}\n{indent}{pair}")

    def _remove(self, items: _Node, item: _Node) -> None:
        """An item that has lines to itself becomes a comment, so that nothing is lost."""
        start, end = item.start, item.end
        if items.is_block:
            start = [*re.finditer(r"(?m)^ *-", self.text[:start])][-1].start()
        elif comma := re.compile(r"\s*,").match(self.text, end):
            end = comma.end()
        first, last = self._line_start(start), self._line_end(end)
        rest = self.text[end:last].strip()
        has_lines = not self.text[first:start].strip() and rest[:1] in ("", "#")
        if has_lines and not self._is_json:
            lines = self.text[first:last]
            indent = len(lines) - len(lines.lstrip())
            self._put(first, last, re.sub(rf"(?m)^([ \t]{{0,{indent}}})(?=.)", r"\1# ", lines))
        elif item is items.children[-1]:
            self._put(items.children[-2].end, item.end, "")
        else:
            self._put(start, items.children[items.children.index(item) + 1].start, "")

    def _replace(self, key: _Node | None, node: _Node, value: Any) -> None:
        text = self._written(value, node.quote)
        if key and (node.is_block or node.is_empty):
            self._put(key.end, node.end, f": {text}")
        else:
            self._put(node.start, node.end, text)

    def step(self, where: Where, new: Any, remove: bool) -> bool:
        """Write the part of `new` at this place, or remove that part. False if more is to do."""
        parent = node = _tree(self.text)
        key = None
        for name in where:
            new = None if remove else new[name]
            if node.is_mapping and not remove and (node.target or node.aliases):
                self._override(node, self._pair(name, new))
                return True
            if node.target:
                self._put(node.start, node.end, self._copy_of(node))
                return False
            if node.aliases:
                self._unshare(node)
                return False
            parent = node
            if name == len(node.children):
                self._add_item(node, self._written(new))
                return True
            if isinstance(name, int):
                key, node = None, node.children[name]
            elif own := [one for one in node.pairs() if getattr(one[0].event, "value", 0) == name]:
                key, node = own[0]
            else:
                self._add_key(node, self._pair(name, new))
                return True
        if shared := next((one for one in node.walk() if one.aliases), None):
            self._unshare(shared)
            return False
        if remove:
            self._remove(parent, node)
        else:
            self._replace(key, node, new)
        return True


def edited(text: str, data: Any, edits: Edits) -> str:
    """The text of `with_edits(data, edits)`, where `data` is what this text holds."""
    removed = sorted((where for where in edits if edits[where] is REMOVED), reverse=True)
    new = with_edits(data, {where: edits[where] for where in edits if where not in removed})
    result = _Text(text)
    for where in (*_differences((), data, new), *removed):
        while not result.step(where, new, where in removed):
            pass
    return result.text
