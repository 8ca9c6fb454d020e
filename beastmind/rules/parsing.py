"""From a file's bytes to its values: YAML or JSON as people type it, within stated limits."""

import json
import pickle
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml import __version__ as yaml_version
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode
from ruamel.yaml.reader import ReaderError

from beastmind.errors import InputError
from beastmind.rules.machine_code import PACKAGE, compile_cache

MAX_BYTES = 200_000
MAX_DEPTH = 20
# Both with aliases written out.
MAX_VALUES = 30_000  # keys included
MAX_CHARACTERS = 1_000_000

TOO_DEEP = f"it is nested more than the limit of {MAX_DEPTH} deep"
TOO_MANY = f"it holds more than the limit of {MAX_VALUES:,} keys and values"
USUAL_NUMBER = r"[+-]?(0|[1-9][0-9]{0,30})(\.[0-9]{1,30})?([eE][+-]?[0-9]{1,2})?"
CORE = "tag:yaml.org,2002:"
# What YAML has to say, and how we say it.
CAUSES = {
    r"'\\t'": "a tab. YAML is indented with spaces",
    "maximum depth": TOO_DEEP,
    "another document": "a second document starts here, and a file holds one",
    "mapping values are not allowed": "check the indentation, and put text with a colon in quotes",
    "expected <block end>": "check the indentation, and put text that starts with a mark in quotes",
}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = b""
            while len(content) <= limit and (more := file.read(max(MAX_BYTES, len(content)))):
                content += more  # asking for the whole limit at once would set that much aside
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes.")
    return content


def decode(content: bytes, path: Path) -> str:
    """UTF-8 or UTF-16, with every kind of line end as one."""
    try:
        return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        cause = "this is not UTF-8 text. Save the file as UTF-8"
        raise InputError(f"{path} line {line}: {cause}.") from None


def _inside(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, MappingNode):
        return [node for pair in value.value for node in pair]
    items = value.value if isinstance(value, Node) else value
    return items if isinstance(items, list) else []


def past_limits(root: Any) -> str | None:
    """Which limit this data, or this YAML node, passes once its aliases are written out."""
    level, values, characters = [root], 0, 0
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for value in level:
            text = value.value if isinstance(value, Node) else value
            characters += len(text) if isinstance(text, str) else 0
            below += _inside(value)
            if values + len(below) > MAX_VALUES:
                return TOO_MANY
        if characters > MAX_CHARACTERS:
            return f"it holds more than the limit of {MAX_CHARACTERS:,} characters"
        level, values = below, values + len(below)
    return TOO_DEEP if level else None


def _splits_a_number(value: Any, key: Any, its_value: Any) -> bool:
    """As in `{initiative: 3,5}`, where YAML sees a key "5"."""
    return bool(
        value.end_mark.index + 1 == key.start_mark.index
        and its_value.value == ""
        and isinstance(value, ScalarNode)
        and re.fullmatch(r"[+-]?\d+,\d+", f"{value.value},{key.value}")
    )


class _WholeFileError(Exception):
    """No one line is to blame."""


class _Composer(Composer):
    """Lets only plain values through, and stops early at too many."""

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
        return root

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, self._values = self.parser.peek_event(), self._values + 1
        if self._values > MAX_VALUES:
            raise ComposerError(None, None, TOO_MANY, event.start_mark)
        if getattr(event, "tag", None) not in (None, f"{CORE}str"):
            cause = "put text that starts with ! in quotes"
            raise ComposerError(None, None, cause, event.start_mark)
        return super().compose_node(parent, index)

    def compose_scalar_node(self, anchor: Any) -> Any:
        node = super().compose_scalar_node(anchor)
        kind = node.tag.removeprefix(CORE)
        # Dates and names such as 007 stay as typed. Where a number is wanted, text is read as one.
        usual = re.fullmatch(USUAL_NUMBER, node.value)
        if kind in ("timestamp", "value") or (kind in ("int", "float") and not usual):
            node.tag = f"{CORE}str"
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
            if pairs and _splits_a_number(last := pairs[-1][1], key, value):
                last.tag, last.value = f"{CORE}str", f"{last.value},{key.value}"
            else:
                pairs.append((key, value))
        node.value = pairs
        return node


def _tidied(line: str) -> str:
    """Code fences and no-break spaces come with pasted text. Only an indenting tab is ambiguous."""
    if line.startswith("```"):
        return ""
    line = line.replace("\xa0", " ").rstrip(" \t")
    start = len(line) - len(line.lstrip(" \t"))
    return line[:start] + line[start:].replace("\t", " ")


def _cause(error: Any) -> str:
    cause, opened = str(error.problem or error.context), error.context_mark
    for theirs, ours in CAUSES.items():
        if re.search(theirs, cause):
            return ours
    cause = cause.split(" with value")[0][:200]
    if opened and error.problem_mark and opened.line != error.problem_mark.line:
        if "flow" in str(error.context):
            return f"{cause}, in the brackets opened on line {opened.line + 1}"
        if "quoted" in str(error.context):
            return f"{cause}, in the quotes opened on line {opened.line + 1}"
    return cause


def parse(path: Path) -> Any:
    """Mappings and lists come back knowing the line of each thing in them."""
    content = read_bytes(path, MAX_BYTES)
    if not path.is_relative_to(PACKAGE):
        return _parse(content, path)
    # YAML is slow to read, so our own files are kept with the compiled code.
    key = repr((content, yaml_version, Path(__file__).read_bytes()))
    if stored := compile_cache().read(key):
        return pickle.loads(stored)
    data = _parse(content, path)
    compile_cache().write(key, pickle.dumps(data))
    return data


def _parse(content: bytes, path: Path) -> Any:
    lines = decode(content, path).split("\n")
    text, yaml = "\n".join(map(_tidied, lines)), YAML()
    yaml.Composer, yaml.max_depth = _Composer, MAX_DEPTH  # type: ignore[assignment]
    try:
        return yaml.load(text)
    except _WholeFileError as error:
        place, cause = str(path), str(error)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        place, cause = f"{path} line {mark.line + 1}", _cause(error)
        if comment := re.search(r"(?m)^ *//", text[: mark.index]):
            line = text.count("\n", 0, comment.end()) + 1
            place, cause = f"{path} line {line}", "a comment starts with #, not //"
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        place, cause = f"{path} line {line}", f"U+{error.character:04X} is not a character of text"
    raise InputError(f"{place}: {cause}.")
