"""Taking the secrets out of a pack's text for players, and putting them back after an import."""

from typing import Any

import tomlkit

from arpdesk.storage.content import pack_file

Place = tuple[str, str]  # an entry's kind and id


def for_players(text: str) -> str:
    """Return the pack without its entries' secrets. Its comments and layout stay."""
    document: Any = tomlkit.parse(text)
    for (kind, id), fields in _entries(text).items():
        if "secret" in fields:
            del document[kind][id]["secret"]
    return tomlkit.dumps(document)


def keeping_secrets(text: str, earlier: str) -> str:
    """Return the pack with the earlier pack's secret in each entry that does not state one."""
    old = _entries(earlier)
    missing = {
        place: old[place]["secret"]
        for place, fields in _entries(text).items()
        if "secret" not in fields and isinstance(old.get(place, {}).get("secret"), str)
    }
    if not missing:
        return text
    document: Any = tomlkit.parse(text)
    document["version"] = pack_file.FORMAT.version
    for (kind, id), secret in missing.items():
        document[kind][id]["secret"] = secret
    return tomlkit.dumps(document)


def _entries(text: str) -> dict[Place, dict[str, Any]]:
    """Return the fields of each entry. The check of a pack reports whatever is skipped here."""
    return {
        (kind, id): fields
        for kind, table in pack_file.parse(text).tables.items()
        if isinstance(table, dict)
        for id, fields in table.items()
        if isinstance(fields, dict)
    }
