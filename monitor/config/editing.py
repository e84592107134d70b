"""Adding to and removing from the config's lists, leaving every other line as the user wrote it."""

import io
import re
import textwrap
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, CommentedSeq, MappingNode, Node, SequenceNode

from monitor.config.document import KeyPath, outline, parse, read_text, write_text
from monitor.errors import MonitorError

WrittenFeed = dict[str, Any]  # one feed as it is written, with any ${NAME} left in place

Entries = Collection[Any]
Positions = Collection[int]


def edit_feeds(path: Path, *, add: Collection[WrittenFeed] = (), remove: Positions = ()) -> None:
    write_text(path, edited(read_text(path) if path.exists() else "", path, ["feeds"], add, remove))


def written_list(path: Path, place: KeyPath) -> list[Any]:
    """The entries of a list in a config that is known to load."""
    return _list_at(parse(read_text(path), path) or {}, place)


def edited(text: str, path: Path, place: KeyPath, add: Entries = (), remove: Positions = ()) -> str:
    """Drop a list's entries at the positions in `remove`, and append those in `add`."""
    expected = parse(text, path) or {}
    _change(_list_at(expected, place), parse(_dump(list(add)), path), remove)  # numbers are read as text
    text = _splice(text, place, add, remove)
    try:
        _list_at(found := parse(text, path), place)
    except MonitorError:
        found = None
    if found != expected:
        raise MonitorError(f"The layout of {path} does not allow a safe edit. Change it in an editor.")
    return text


def _list_at(data: Any, place: KeyPath) -> list[Any]:
    """What is missing on the way is made."""
    for depth, step in enumerate(place, 1):
        if isinstance(step, str) and data.get(step) is None:
            data[step] = [] if depth == len(place) else {}
        data = data[step]
    return data


def _change(entries: list[Any], add: Entries, remove: Positions) -> None:
    for index in sorted(remove, reverse=True):
        del entries[index]
    entries.extend(add)


def _splice(text: str, place: KeyPath, add: Entries, remove: Positions) -> str:
    """Edit whole lines. A YAML library would indent the file anew, and drop a removed entry's comments."""
    key, node, rest = _deepest(outline(text), place)
    if getattr(node, "flow_style", False):
        return _rewrite(text, node, rest, add, remove)
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = io.StringIO(text, newline="").readlines()
    if lines and not lines[-1].endswith(("\r", "\n")):
        lines[-1] += newline

    if node is None or (key is None and rest):
        indent, end = node.start_mark.column if node else 0, len(lines)
    elif isinstance(node, MappingNode | SequenceNode):
        indent, end = node.start_mark.column, _last_line(node) + 1
    else:
        if null := node.value:
            lines[node.start_mark.line] = lines[node.start_mark.line].replace(null, "", 1)
        indent, end = key.start_mark.column + 2, key.start_mark.line + 1
    block = _dump([_bracketed(entry) for entry in add]) if add else ""
    for step in reversed(rest):
        block = f"{step}:\n{textwrap.indent(block, '  ')}"
    lines.insert(end, textwrap.indent(block, " " * indent).replace("\n", newline))
    for index in remove:
        for number in range(node.value[index].start_mark.line, _last_line(node.value[index]) + 1):
            if not lines[number].lstrip().startswith("#"):
                lines[number] = ""
    return "".join(lines)


def _deepest(node: Node, place: KeyPath) -> tuple[Any, Node, KeyPath]:
    """The last key and value on the way to a setting, short of going into brackets, and the steps left."""
    key = None
    while place and isinstance(node, MappingNode | SequenceNode) and not node.flow_style:
        if isinstance(node, SequenceNode):
            node = node.value[place[0]]
        elif pair := next((pair for pair in node.value if pair[0].value == place[0]), None):
            key, node = pair
        else:
            break
        place = place[1:]
    return key, node, place


def _rewrite(text: str, node: Node, place: KeyPath, add: Entries, remove: Positions) -> str:
    """Write a part in brackets anew, on one line. Its comments move above that line."""
    start, end = node.start_mark.index, node.end_mark.index
    part = parse(text[start:end], Path())
    _change(_list_at(part, place), add, remove)
    tokens = list(YAML(typ="safe", pure=True).scan(text[start:end]))
    gaps = (text[start + one.end_mark.index : start + two.start_mark.index] for one, two in pairwise(tokens))
    comments = "".join(comment for gap in gaps for comment in re.findall(r"#.*\n", gap))
    line = text.rfind("\n", 0, start) + 1
    return text[:line] + comments + text[line:start] + _dump(part, in_brackets=True).strip() + text[end:]


def _bracketed(entry: Any) -> Any:
    """An entry's own lists, such as its words, each stay on one line."""
    if isinstance(entry, dict):
        return {key: _bracketed(value) for key, value in entry.items()}
    if isinstance(entry, list):
        entry = CommentedSeq(entry)
        entry.fa.set_flow_style()
    return entry


def _last_line(node: Node) -> int:
    """A block's own end mark lies beyond the comments that follow it."""
    if not isinstance(node, MappingNode | SequenceNode) or node.flow_style:
        return int(node.end_mark.line)
    if isinstance(node, MappingNode):
        key, value = node.value[-1]
        return _last_line(value if value.value else key)
    return _last_line(node.value[-1])


def _dump(data: object, *, in_brackets: bool = False) -> str:
    yaml = YAML(typ="safe", pure=True) if in_brackets else YAML()
    yaml.default_flow_style = in_brackets
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.width = 1_000_000  # an address or a list of words stays on its line
    yaml.dump(data, text := io.StringIO())
    return text.getvalue()
