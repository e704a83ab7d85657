"""The base classes and field types of all stored data."""

import os
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

LARGEST = 999_999
HUGE = 10**18

Id = Annotated[str, Field(min_length=1, max_length=100)]
Line = Annotated[str, Field(max_length=500)]
Prose = Annotated[str, Field(max_length=100_000)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Amount = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Lost = Annotated[int, Field(ge=0, le=HUGE)]  # points lost from a total, which may exceed LARGEST


class Model(BaseModel):
    """Stored data that can be edited. An edit is made on a copy, which is then validated."""

    model_config = ConfigDict(
        extra="forbid",
        defer_build=True,
        revalidate_instances="always",
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def checked_copy(self) -> Self:
        """Return a validated deep copy, which shares only text and `FrozenModel` data."""
        return self.model_validate(self)


class FrozenModel(BaseModel):
    """Stored data that never changes, so that copies and undo steps can share it."""

    model_config = ConfigDict(extra="forbid", defer_build=True, frozen=True)


def new_id() -> str:
    """Return a random id for a character, a piece of gear or a file."""
    return "a" + os.urandom(6).hex()[1:]  # with a letter, or a spreadsheet may see a number
