"""Parsing YAML and JSON files. It forgives common typing slips, and enforces limits on size."""

import json
import pickle
import re
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml import __version__ as yaml_version
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from beastmind.errors import InputError
from beastmind.formats.confinement import check_may_read
from beastmind.formats.matching import spelling
from beastmind.jit.cache import Cache
from beastmind.jit.sources import PACKAGE, sources_of

MAX_BYTES = 200_000
MAX_DEPTH = 20
# These two limits count every alias as expanded.
MAX_VALUES = 30_000  # keys included
MAX_CHARACTERS = 1_000_000

TOO_DEEP = f"it is nested more than the limit of {MAX_DEPTH} deep"
A_TAB = "a tab. YAML is indented with spaces"
TOO_MANY = f"it holds more than the limit of {MAX_VALUES:,} keys and values"
USUAL_NUMBER = r"[+-]?(0|[1-9][0-9]{0,30})(\.[0-9]{1,30})?([eE][+-]?[0-9]{1,2})?"
CORE = "tag:yaml.org,2002:"
STR, MERGE = f"{CORE}str", f"{CORE}merge"
PLAIN_TAGS = [CORE + kind for kind in ("str", "int", "float", "bool", "null", "seq", "map")]
ANCHORS_ONLY = r"(?i)templates|x-.*"  # top-level keys that may hold things to alias
# Patterns in the YAML library's errors, and the message that replaces each.
CAUSES = {
    r"'\\t'": A_TAB,
    "maximum depth": TOO_DEEP,
    "another document": "a second document starts here, and a file holds one",
    "mapping values are not allowed": "check the indentation, and put text with a colon in quotes",
    "expected <block end>|expected key": (
        "check the indentation, and put text that starts with a mark in quotes"
    ),
}


class LocatedError(InputError):
    """Its message already names the file."""


def read_bytes(path: Path, limit: int) -> bytes:
    check_may_read(path)
    try:
        with path.open("rb") as file:
            content = b""
            while len(content) <= limit and (more := file.read(max(MAX_BYTES, len(content)))):
                content += more  # reading `limit` bytes at once would allocate them all
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes.")
    return content


def decode(content: bytes, path: Path) -> str:
    """Decode UTF-8 or UTF-16, and normalise the line endings."""
    try:
        return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        cause = "this is not UTF-8 text. Save the file as UTF-8"
        raise LocatedError(f"{path} line {line}: {cause}.") from None


def _children(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, MappingNode):
        return [node for pair in value.value for node in pair]
    items = value.value if isinstance(value, Node) else value
    return items if isinstance(items, list) else []


def past_limits(root: Any) -> str | None:
    """Describe the limit that this data or YAML node exceeds with its aliases expanded, if any."""
    level, values, characters = [root], 0, 0
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for value in level:
            text = value.value if isinstance(value, Node) else value
            characters += len(text) if isinstance(text, str) else 0
            below += _children(value)
            if values + len(below) > MAX_VALUES:
                return TOO_MANY
        if characters > MAX_CHARACTERS:
            return f"it holds more than the limit of {MAX_CHARACTERS:,} characters"
        level, values = below, values + len(below)
    return TOO_DEEP if level else None


class CutAtHash(str):
    """Unquoted text before a comment such as `#3`, which may have been meant as part of it."""

    whole: str


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value != ""


def _follows(node: Node, pattern: str) -> re.Match[str] | None:
    return re.compile(pattern).match(node.end_mark.buffer, node.end_mark.pointer)


def _rejoined(value: Node, key: Node) -> Node | None:
    """Rejoin a value that YAML split at a comma, as in `{size: 3,5}` or `{name: Ann, Jr}`."""
    if not (_is_plain(value) and _is_plain(key)) or _follows(key, r"\s*:"):
        return None
    comma = _follows(value, r"\s*,\s*")
    if not comma or comma.end() != key.start_mark.pointer:
        return None
    return ScalarNode(STR, value.value + comma[0] + key.value, value.start_mark, key.end_mark)


def _round_trips(text: str) -> bool:
    """Whether the text is a number as Python would print it. 007, 1.10 and 1e3 are not."""
    usual = re.fullmatch(USUAL_NUMBER, text)
    return bool(usual) and text == str(int(text) if text.lstrip("+-").isdigit() else float(text))


def _merge_keys(node: Node) -> None:
    """Expand each `<<`. A mapping's own key wins, however either of the two is spelt."""
    for inner in _children(node):
        _merge_keys(inner)
    if not isinstance(node, MappingNode):
        return
    merges = [value for key, value in node.value if key.tag == MERGE]
    node.value = [(key, value) for key, value in node.value if key.tag != MERGE]
    for merge in merges:
        for source in merge.value if isinstance(merge, SequenceNode) else [merge]:
            if not isinstance(source, MappingNode):
                cause = "<< takes the alias of some keys, as in <<: *wolf"
                raise ComposerError(None, None, cause, source.start_mark)
            given = {spelling(key.value) for key, _ in node.value}
            node.value += [pair for pair in source.value if spelling(pair[0].value) not in given]


def _has_anchors(node: Node) -> bool:
    return bool(node.anchor) or any(map(_has_anchors, _children(node)))


def _only_holds_anchors(key: Node, value: Node) -> bool:
    """An `x-` key with no anchor in it is the writer's own remark."""
    is_spare = bool(re.fullmatch(ANCHORS_ONLY, key.value))
    return is_spare and (key.value.lower() == "templates" or _has_anchors(value))


class _WholeFileError(Exception):
    """An error that has no line number."""


class _Composer(Composer):
    """Refuses custom tags, and stops early if there are too many values."""

    def __init__(self, loader: Any) -> None:
        super().__init__(loader)
        self.warn_double_anchors, self._values = False, 0

    def get_single_node(self) -> Any:
        try:
            root = super().get_single_node()
        except (ValueError, OverflowError, AssertionError, KeyError) as error:  # as for `%YAML 1.9`
            cause = f"YAML cannot read this: {error}"
            raise ComposerError(None, None, cause, self.loader.reader.get_mark()) from None
        if refusal := past_limits(root) if root else "there is nothing in it":
            raise _WholeFileError(refusal)
        _merge_keys(root)
        if isinstance(root, MappingNode):
            root.value = [pair for pair in root.value if not _only_holds_anchors(*pair)]
        return root

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, self._values = self.parser.peek_event(), self._values + 1
        if self._values > MAX_VALUES:
            raise ComposerError(None, None, TOO_MANY, event.start_mark)
        if (tag := getattr(event, "ctag", None)) is None:
            return super().compose_node(parent, index)
        if str(tag) not in PLAIN_TAGS:
            cause = "put text that starts with ! in quotes"
            raise ComposerError(None, None, cause, event.start_mark)
        event.ctag = None  # the schema decides the type
        event.implicit = (str(tag) != STR, True)
        return super().compose_node(parent, index)

    def compose_scalar_node(self, anchor: Any) -> Any:
        node = super().compose_scalar_node(anchor)
        kind = node.tag.removeprefix(CORE)
        # Dates and names such as 1.10 stay as typed. Where a number is wanted, text is read as one.
        odd_number = kind in ("int", "float") and not _round_trips(node.value)
        if odd_number or kind in ("timestamp", "value"):
            node.tag = STR
        # JSON writes an emoji as two escapes.
        node.value = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return node

    def compose_mapping_node(self, anchor: Any) -> Any:
        node = super().compose_mapping_node(anchor)
        pairs: list[Any] = []
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                cause = "a key is a word, not something in brackets"
                raise ComposerError(None, None, cause, key.start_mark)
            if key.value.casefold() == "name" and value.value in ("True", "False", "Null"):
                value.tag = STR
            if node.flow_style and pairs and (whole := _rejoined(pairs[-1][1], key)):
                pairs[-1] = (pairs[-1][0], whole)
            else:
                pairs.append((key, value))
        node.value = pairs
        return node


class _Constructor(RoundTripConstructor):
    def construct_text(self, node: Any) -> Any:
        text = self.construct_scalar(node)
        if _is_plain(node) and (rest := _follows(node, r" #[0-9].*")):
            text = CutAtHash(text)
            text.whole = text + rest[0]
        return text


_Constructor.add_constructor(STR, _Constructor.construct_text)


def tidied(line: str) -> str:
    """Remove the code fences, no-break spaces and tabs of pasted text. Tabs that indent stay."""
    if line.startswith("```"):
        return ""
    line = line.replace("\xa0", " ").rstrip(" \t")
    start = len(line) - len(line.lstrip(" \t"))
    return line[:start] + line[start:].replace("\t", " ")


def _cause(error: Any, lines: Sequence[int]) -> str:
    cause, opened = str(error.problem or error.context), error.context_mark
    for theirs, ours in CAUSES.items():
        if re.search(theirs, cause):
            return ours
    cause = cause.split(" with value")[0][:200]
    if opened and error.problem_mark and opened.line != error.problem_mark.line:
        if "flow" in str(error.context):
            return f"{cause}, in the brackets opened on line {line_in_file(opened.line, lines)}"
        if "quoted" in str(error.context):
            return f"{cause}, in the quotes opened on line {line_in_file(opened.line, lines)}"
    return cause


@cache
def _parse_cache() -> Cache:
    return Cache(sys.version, yaml_version, sources_of(__name__).digest)


def parse(path: Path) -> Any:
    """Read a file. The mappings and lists in the result know the line of each of their items."""
    content = read_bytes(path, MAX_BYTES)
    if not path.is_relative_to(PACKAGE):
        return parse_text(decode(content, path), path)
    # YAML is slow to parse, so the package's own files are cached.
    if stored := _parse_cache().read(repr(content)):
        return pickle.loads(stored)
    data = parse_text(decode(content, path), path)
    _parse_cache().write(repr(content), pickle.dumps(data))
    return data


def _located(path: Path, line: int, cause: str, lines: Sequence[int]) -> LocatedError:
    return LocatedError(f"{path} line {line_in_file(line, lines)}: {cause}.")


def line_in_file(line: int, lines: Sequence[int]) -> int:
    """From 1, for a line from 0 of text that was taken from these `lines` of a file, if any."""
    return (lines[min(line, len(lines) - 1)] if lines else line) + 1


def syntax_error(error: Any, text: str, path: Path, lines: Sequence[int] = ()) -> LocatedError:
    mark = error.problem_mark or error.context_mark
    line, cause = mark.line, _cause(error, lines)
    if text[mark.index : mark.index + 1] == "\t":
        cause = A_TAB
    elif comment := re.search(r"(?m)^ *//", text[: mark.index]):
        line, cause = text.count("\n", 0, comment.end()), "a comment starts with #, not //"
    elif cut := re.search(r"(?m)^[^#\n{[]*[{[][^#\n]*\w #[0-9].*[]}]", text[: mark.index]):
        line = text.count("\n", 0, cut.end())
        cause = "# starts a comment. Put text with a # in quotes"
    return _located(path, line, cause, lines)


def parse_text(text: str, path: Path, lines: Sequence[int] = ()) -> Any:
    """If the text is only a part of the file, `lines` says which each of its lines is, from 0."""
    text, yaml = "\n".join(map(tidied, text.split("\n"))), YAML()
    yaml.Composer, yaml.max_depth = _Composer, MAX_DEPTH  # type: ignore[assignment]
    yaml.Constructor = _Constructor
    try:
        return yaml.load(text)
    except _WholeFileError as error:
        raise LocatedError(f"{path}: {error}.") from None
    except MarkedYAMLError as error:
        raise syntax_error(error, text, path, lines) from None
    except ReaderError as error:
        cause = f"U+{error.character:04X} is not a character of text"
        raise _located(path, text.count("\n", 0, error.position), cause, lines) from None
