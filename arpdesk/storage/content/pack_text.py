"""Changing one entry in a pack's text, and leaving its author's comments and layout alone."""

import difflib
import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table

from arpdesk.core.content import Entry, Pack
from arpdesk.storage.content import pack_file

WIDTH = 80  # a longer list has a line for each item


def new(pack: Pack) -> str:
    return tomlkit.dumps(pack.model_dump())


def with_name(text: str, name: str) -> str:
    document = tomlkit.parse(text)
    document["name"] = name
    return tomlkit.dumps(document)


def with_entry(text: str, entry: Entry) -> str:
    parsed = pack_file.parse(text)
    fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "id"})
    old = parsed.tables.get(entry.kind, {}).get(entry.id)
    if entry.origin == parsed.header.get("origin", "homebrew") and "origin" not in (old or ()):
        del fields["origin"]
    # A kind that is written as one inline table cannot be added to further down.
    if old is None and not re.search(rf"^{entry.kind} *= *{{", text.partition("\n[")[0], re.M):
        added = tomlkit.dumps({entry.kind: {entry.id: _table(fields)}})
        return f"{text.rstrip()}\n\n{added}"
    document: Any = tomlkit.parse(text)
    if old is None:
        document[entry.kind][entry.id] = _inline(fields)
    else:
        _merge(document[entry.kind][entry.id], old, fields)
    return _with_comments(text, tomlkit.dumps(document))


def without_entry(text: str, entry: Entry) -> str:
    document: Any = tomlkit.parse(text)
    del document[entry.kind][entry.id]
    return _with_comments(text, tomlkit.dumps(document))


def _merge(written: Any, old: Any, new: Any) -> None:
    """Touch only what differs, in a table or a list."""
    if isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    for key in reversed([key for key in old if key not in new]):
        del written[key]
    for key, value in new.items():
        if isinstance(key, int) and key not in old:
            written.append(_table(value) if isinstance(written, AoT) else _inline(value))
        elif old.get(key) == value:
            continue
        elif isinstance(value, dict | list) and type(old.get(key)) is type(value):
            _merge(written[key], old[key], value)
        else:
            written[key] = _inline(value)


def _table(fields: Mapping[str, Any]) -> Table:
    table = tomlkit.table()
    for key, value in sorted(fields.items(), key=lambda item: isinstance(item[1], dict)):
        if isinstance(value, dict):
            table[key] = inner = tomlkit.table()
            inner.update({name: _inline(each) for name, each in value.items()})
        else:
            table[key] = item = _inline(value)
            if isinstance(value, list):
                item.multiline(len(item.as_string()) > WIDTH)
    return table


def _inline(value: Any) -> Any:
    return tomlkit.value(_written(value))


def _written(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_written(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return str(tomlkit.item(int(value) if whole else value).as_string())


def _with_comments(before: str, after: str) -> str:
    """tomlkit drops the comments that follow a removed table, though they head the next one."""
    old, new = before.split("\n"), after.split("\n")
    lines = []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        lines += (written := new[new_start:new_end])
        lines += [line for line in old[start:end] if line.startswith("#") and line not in written]
    kept = "\n".join(lines)
    # Such a line may also have been within a long string.
    return kept if pack_file.parse(kept) == pack_file.parse(after) else after
