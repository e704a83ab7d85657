"""The closed vocabulary from which entries are built. docs/homebrew.md describes each word."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, TypeGuard

from pydantic import Field, model_validator

from arpdesk.core import content
from arpdesk.core.model import Amount, Count, FrozenModel, Id

When = Literal["half_health", "unhurt", "target_injured", "target_half_health", "target_unhurt"]
Event = Literal["turn_start", "hit", "critical", "dropped", "was_hit"]
Times = Annotated[float, Field(ge=0, le=1000)]


def health_states(health: int, maximum: int, whose: str = "") -> set[str]:
    """The `when` names that hold at this Health. `whose` is "" or "target_"."""
    states = {whose + ("injured" if health < maximum else "unhurt")}
    if health * 2 <= maximum:
        states.add(whose + "half_health")
    return states


class Modifier(content.Modifier):
    when: When | None = None

    @model_validator(mode="after")
    def _maximums_are_steady(self) -> Self:
        if self.when and self.stat == "health":
            raise ValueError("Health cannot depend on Health")
        return self


class Takes(FrozenModel):
    """How much of a kind of damage gets through: 50 resists, 0 is immune, 200 is double."""

    type: Id  # a damage type, or "physical", "magical" or "all"
    percent: Annotated[int, Field(ge=0, le=1000)] = 50


class _Effect(FrozenModel):
    to: Literal["target", "self"] = "target"
    when: When | None = None


class Damage(_Effect):
    do: Literal["damage"]
    dm: Times = 0
    flat: Count = 0
    type: Id | None = None  # left out, the weapon's


class Aid(_Effect):
    do: Literal["heal", "shield"]
    sm: Times = 0
    flat: Count = 0


class Grant(_Effect):
    do: Literal["grant"]
    pool: Literal["ap", "willpower"] = "ap"
    amount: Amount


class Apply(_Effect):
    do: Literal["apply"]
    condition: Id


class Cure(_Effect):
    """Ends every harmful condition."""

    do: Literal["cure"]


class Duel(_Effect):
    do: Literal["duel"]
    attribute: Id
    against: Id
    win: tuple[Annotated[Damage | Aid | Grant | Apply | Cure, Field(discriminator="do")], ...]


Effect = Annotated[Damage | Aid | Grant | Apply | Cure | Duel, Field(discriminator="do")]


class Trigger(FrozenModel):
    """In its effects, the target is the other creature of the event, if there is one."""

    on: Event
    effects: tuple[Effect, ...]


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        if isinstance(effect, Duel):
            yield from effect.win


def is_attack_damage(effect: Effect) -> TypeGuard[Damage]:
    """Whether an effect of an attack is part of its damage, and not something that follows."""
    return isinstance(effect, Damage) and effect.to == "target"
