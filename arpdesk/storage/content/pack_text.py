"""Changing a pack's text, and keeping its author's comments and layout.

Saving a name or an entry also brings the pack to the current version of the format.
"""

from collections.abc import Iterable

import tomli

from arpdesk.core.content import Entry, Pack
from arpdesk.storage.content import pack_file, toml_text
from arpdesk.storage.disk.formats import Data


def new(pack: Pack) -> str:
    return toml_text.updated("", pack.model_dump())


def data_of(text: str) -> Data:
    """Return a pack's data in the current format, as a copy to change for `toml_text.updated`."""
    pack_file.parse(text)  # which refuses what is no pack
    return pack_file.FORMAT.wrap(pack_file.FORMAT.unwrap(tomli.loads(text)))


def with_name(text: str, name: str) -> str:
    return toml_text.updated(text, data_of(text) | {"name": name})


def with_entries(text: str, entries: Iterable[Entry]) -> str:
    """Return the pack with each entry added, or in place of the one with its id."""
    data, added = data_of(text), dict[tuple[str, str], Data]()
    for entry in entries:
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "id"})
        old = data.get(entry.kind, {}).get(entry.id)
        if entry.origin == data.get("origin", "homebrew") and "origin" not in (old or ()):
            del fields["origin"]
        if old is None:
            added[entry.kind, entry.id] = fields
        else:
            data[entry.kind][entry.id] = fields
    text = toml_text.updated(text, data)
    return toml_text.with_tables(text, added) if added else text


def without_entry(text: str, entry: Entry) -> str:
    data = data_of(text)
    del data[entry.kind][entry.id]
    return toml_text.updated(text, data)


def for_players(text: str) -> str:
    """Return the pack without its entries' secrets."""
    data = tomli.loads(text)
    for fields in _entries(data).values():
        fields.pop("secret", None)
    return toml_text.updated(text, data)


def keeping_secrets(text: str, earlier: str) -> str:
    """Return the pack with the earlier pack's secret in each entry that does not state one."""
    data, old = data_of(text), _entries(data_of(earlier))
    lacking = [
        (fields, secret)
        for place, fields in _entries(data).items()
        if "secret" not in fields and isinstance(secret := old.get(place, {}).get("secret"), str)
    ]
    for fields, secret in lacking:
        fields["secret"] = secret
    return toml_text.updated(text, data) if lacking else text


def _entries(data: Data) -> dict[tuple[str, str], Data]:
    """Return each entry's fields by its kind and id. A pack's check reports what this skips."""
    return {
        (kind, id): fields
        for kind, table in data.items()
        if isinstance(table, dict)
        for id, fields in table.items()
        if isinstance(fields, dict)
    }
