"""Version 1 of the character file, which kept money as one number and gave ledger lines no ids."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from arpdesk import systems
from arpdesk.core.ledger import MAX_LINES, MAX_MONEY, opening_line
from arpdesk.core.model import FrozenModel
from arpdesk.storage.disk.formats import Data


class _Earnings(FrozenModel, extra="ignore"):
    """The parts of the file that version 2 stores in another way."""

    money: Annotated[int, Field(ge=0, le=MAX_MONEY)] = 0
    ledger: list[Data] = Field(default_factory=list, max_length=MAX_LINES)


def migrate(data: Data) -> Data:
    """Turn the money into an opening line, and give each line an id. All else is optional."""
    model, old = systems.require(data.get("system")).character, _Earnings.model_validate(data)
    lines = list(_with_ids(old.ledger))
    if opening := model.starting_money + old.money:
        lines.insert(0, opening_line(model.currency, opening).model_dump(mode="json"))
    data.pop("money", None)
    return data | {"ledger": lines}


def _with_ids(lines: list[Data]) -> Iterator[Data]:
    """Make each id from what the line says, so that all copies of a character agree on it."""
    from hashlib import sha256

    seen: Counter[str] = Counter()
    for line in lines:
        seen[said := json.dumps(line, sort_keys=True)] += 1
        digest = sha256(f"{said} {seen[said]}".encode()).hexdigest()
        yield {"id": f"a{digest[:11]}", "date": None} | line
