"""Changing a pack's text, and keeping its author's comments and layout.

Every change also brings the pack to the current version of the format.
"""

from typing import Any

import tomli

from arpdesk.core.content import Entry, Pack
from arpdesk.storage.content import pack_file, toml_text


def new(pack: Pack) -> str:
    return toml_text.updated("", pack.model_dump())


def data_of(text: str) -> dict[str, Any]:
    """Return a pack's data in the current format, as a copy to change for `toml_text.updated`."""
    pack_file.parse(text)  # which refuses what is no pack
    return pack_file.FORMAT.wrap(pack_file.FORMAT.unwrap(tomli.loads(text)))


def with_name(text: str, name: str) -> str:
    return toml_text.updated(text, data_of(text) | {"name": name})


def with_entry(text: str, entry: Entry) -> str:
    data = data_of(text)
    fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "id"})
    old = data.get(entry.kind, {}).get(entry.id)
    if entry.origin == data.get("origin", "homebrew") and "origin" not in (old or ()):
        del fields["origin"]
    if old is None:
        return toml_text.with_table(toml_text.updated(text, data), entry.kind, entry.id, fields)
    data[entry.kind][entry.id] = fields
    return toml_text.updated(text, data)


def without_entry(text: str, entry: Entry) -> str:
    data = data_of(text)
    del data[entry.kind][entry.id]
    return toml_text.updated(text, data)
