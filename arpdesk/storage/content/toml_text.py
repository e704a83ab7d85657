"""Making a TOML text hold other data, and keeping its comments.

tomlkit edits the text in place. It garbles some edits of dotted keys and of tables that are out of
order, so tomli checks each result. A text that fails the check is laid out afresh.
"""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import tomli
import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, InlineTable, Item, Table

from arpdesk.storage.disk.formats import Data

WIDTH = 80  # a longer list has a line for each item
# An [outer.inner] table, with its own subtables.
_TABLE = re.compile(r"^\[([\w-]+)\.([\w-]+)\].*\n(?:(?:(?!\[)|\[+\1\.\2\.).*\n)*", re.MULTILINE)

Place = tuple[str, ...]  # the keys that lead to a value


def updated(text: str, data: Data) -> str:
    """Return the text, changed so that it holds `data`."""
    if (old := tomli.loads(text)) == data:
        return text
    with suppress(tomli.TOMLDecodeError, AttributeError):  # what looked like a table was none
        if _holds(edited := _table_by_table(text, old, data), data):
            return edited
    return _as_a_whole(text, old, data)


def _table_by_table(text: str, old: Data, data: Data) -> str:
    """Edit only the text of each [outer.inner] table that differs, as tomlkit is slow on a pack."""

    def edited(table: re.Match[str]) -> str:
        outer, inner = table[1], table[2]
        before, after = (each.get(outer, {}).get(inner) for each in (old, data))
        if before == after or after is None:
            return table[0]
        return _as_a_whole(table[0], tomli.loads(table[0]), {outer: {inner: after}})

    return _TABLE.sub(edited, text)


def _as_a_whole(text: str, old: Data, data: Data) -> str:
    document = tomlkit.parse(text)
    comments = {item.as_string().strip() for _, item in _items(document) if type(item) is Comment}
    with suppress(Exception):  # tomlkit's faults raise errors of many kinds
        _merge(document, old, data)
        if _holds(edited := _with_comments(text, tomlkit.dumps(document), comments), data):
            return edited
    return _laid_out_afresh(text, data)


def with_tables(text: str, tables: Mapping[tuple[str, str], Data]) -> str:
    """Return the text with new [outer.inner] tables, at its end where TOML allows that."""
    data, parts = tomli.loads(text), [text]
    for (outer, inner), fields in tables.items():
        data.setdefault(outer, {})[inner] = fields
        parts.append(tomlkit.dumps({outer: {inner: _table(fields)}}))
    appended = "\n\n".join(part.rstrip() for part in parts) + "\n"
    return appended if _holds(appended, data) else updated(text, data)


def _holds(text: str, data: Data) -> bool:
    """Say whether a text parses to this data. An empty outer table counts as a missing one."""
    try:
        found = tomli.loads(text)
    except tomli.TOMLDecodeError:
        return False
    return all(found.get(key, {}) == data.get(key, {}) for key in found | data)


# Editing in place


def _merge(written: Any, old: Any, new: Any) -> None:
    """Change a tomlkit table or list from `old` to `new`, touching only what differs."""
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


def _with_comments(before: str, after: str, comments: set[str]) -> str:
    """Put back the comments that tomlkit drops after a removed table."""
    old, new = before.split("\n"), after.split("\n")
    dropped = Counter(line for line in old if line.strip() in comments) - Counter(new)
    lines = []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        lines += (written := new[new_start:new_end])
        lines += [line for line in old[start:end] if line in dropped and line not in written]
    return "\n".join(lines)


# Laying out afresh


def _laid_out_afresh(text: str, data: Data) -> str:
    """Write each [outer.inner] table whole, with every comment above the key that it was about."""
    comments: dict[Place, list[str]] = defaultdict(list)
    spellings: dict[Place, Item] = {}
    waiting: list[str] = []
    for place, item in _items(tomlkit.parse(text)):
        waiting += [item.trivia.comment] if item.trivia.comment else []
        if not isinstance(item, Comment):
            spellings[place] = item
            if not (isinstance(item, Table) and item.is_super_table()):
                comments[place[:3]] += waiting
                waiting = []

    def pair(place: Place, value: object) -> list[str]:
        old = spellings.get(place)
        is_same = old is not None and not isinstance(old, Table | AoT) and old.unwrap() == value
        spelling = old.as_string() if old is not None and is_same else _written(value)
        return [*comments.pop(place, ()), f"{_key(place[-1])} = {spelling}"]

    top: list[str] = []
    tables: list[str] = []
    for outer, value in data.items():
        if not isinstance(value, dict) or not all(isinstance(v, dict) for v in value.values()):
            top += pair((outer,), value)
            continue
        for inner, fields in value.items():
            place = outer, inner
            tables += ["", *comments.pop((outer,), ()), *comments.pop(place, ())]
            tables.append(f"[{_key(*place)}]")
            tables += [line for name in fields for line in pair((*place, name), fields[name])]
    orphans = [comment for group in comments.values() for comment in group]
    return "\n".join([*top, *tables, *orphans, *waiting, ""])


def _items(container: Container, above: Place = ()) -> Iterator[tuple[Place, Item]]:
    """Yield every comment, table and value with its place, in the order of the text."""
    for key, item in container.body:
        if isinstance(item, Comment):
            yield above, item
        elif key is not None:
            place = (*above, key.key)
            for each in item.body if isinstance(item, AoT) else [item]:
                yield place, each
                if isinstance(each, Table | InlineTable):
                    yield from _items(each.value, place)


# Writing values


def _table(fields: Mapping[str, object]) -> Table:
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


def _inline(value: object) -> Any:
    return tomlkit.value(_written(value))


def _written(value: object) -> str:
    """Return a value as one line of TOML."""
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_written(inner)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    plain: Any = int(value) if isinstance(value, float) and value.is_integer() else value
    return str(tomlkit.item(plain).as_string())


def _key(*names: str) -> str:
    return ".".join(tomlkit.key(name).as_string() for name in names)
