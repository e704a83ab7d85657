"""The envelope of every stored JSON file: which format it is, and which version."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from arpdesk.core.errors import Refusal

Data = dict[str, Any]


class TooNew(Refusal):
    """A refusal of a file that a later arpdesk has saved."""


def is_too_new(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, TooNew) or is_too_new(error.__cause__))


class Format(NamedTuple):
    """One kind of stored file. It adds the format's name and version, and migrates old data."""

    what: str
    # Each turns one version's data into the next one's, from version 1 on.
    migrations: Sequence[Callable[[Data], Data]] = ()
    indent: int | None = 1

    @property
    def name(self) -> str:
        return f"arpdesk-{self.what}"

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def wrap(self, data: Data) -> Data:
        return {"format": self.name, "version": self.version, **data}

    def encode(self, data: Data) -> bytes:
        return to_json(self.wrap(data), indent=self.indent) + b"\n"

    def decode(self, raw: bytes) -> Data:
        try:
            data = json.loads(raw)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}: {error.msg.removesuffix(' starting at')}"
            raise Refusal(f"it is damaged, or not JSON ({where}).") from error
        except UnicodeDecodeError as error:
            raise Refusal("it is not UTF-8 text. If you edited it, save it as UTF-8.") from error
        except (ValueError, RecursionError) as error:
            raise Refusal("it is damaged: it nests too deeply, or a number is too long.") from error
        return self.unwrap(data)

    def unwrap(self, data: Data) -> Data:
        """Check and remove the format's name and version, and migrate the data to the latest."""
        if not isinstance(data, dict) or data.pop("format", None) != self.name:
            raise Refusal(f"it is not an arpdesk {self.what} file.")
        version = data.pop("version", None)
        if type(version) is not int or version < 1:
            raise Refusal("it is damaged: its version is missing, or not a whole number.")
        if version > self.version:
            raise TooNew(
                f"it was saved by a newer arpdesk (format {version}; this one reads up to "
                f"{self.version}). Update arpdesk to open it."
            )
        for migrate in self.migrations[version - 1 :]:
            data = migrate(data)
        return data
