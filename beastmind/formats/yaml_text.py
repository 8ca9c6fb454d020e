"""Writing data as YAML that a person will edit."""

import io
import json
from collections.abc import Mapping

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap


def as_yaml(data: Mapping[str, object], block: bool = False) -> str:
    """With `block`, the top-level keys get a line each even if all of their values are scalars."""
    yaml, text = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = None, 100
    yaml.allow_unicode = json.dumps(data, ensure_ascii=False).isprintable()  # else, as escapes
    yaml.indent(sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda _: True
    if block:
        data = CommentedMap(data)
        data.fa.set_block_style()
    yaml.dump(data, text)
    return text.getvalue()
