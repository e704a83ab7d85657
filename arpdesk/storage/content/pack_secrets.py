"""Taking the secrets out of a pack's text for players, and putting them back after an import."""

import tomli

from arpdesk.storage.content import pack_text, toml_text
from arpdesk.storage.content.toml_text import Data

Place = tuple[str, str]  # an entry's kind and id


def for_players(text: str) -> str:
    """Return the pack without its entries' secrets."""
    data = tomli.loads(text)
    for fields in _entries(data).values():
        fields.pop("secret", None)
    return toml_text.updated(text, data)


def keeping_secrets(text: str, earlier: str) -> str:
    """Return the pack with the earlier pack's secret in each entry that does not state one."""
    data, old = pack_text.data_of(text), _entries(pack_text.data_of(earlier))
    lacking = [
        (fields, secret)
        for place, fields in _entries(data).items()
        if "secret" not in fields and isinstance(secret := old.get(place, {}).get("secret"), str)
    ]
    for fields, secret in lacking:
        fields["secret"] = secret
    return toml_text.updated(text, data) if lacking else text


def _entries(data: Data) -> dict[Place, Data]:
    """Return the fields of each entry. The check of a pack reports whatever is skipped here."""
    return {
        (kind, id): fields
        for kind, table in data.items()
        if isinstance(table, dict)
        for id, fields in table.items()
        if isinstance(fields, dict)
    }
