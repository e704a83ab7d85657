"""The closed vocabulary from which entries are built. docs/homebrew.md describes each word."""

from typing import Annotated, Literal, Self, TypeGuard

from pydantic import Field, model_validator

from arpdesk.core import content
from arpdesk.core.model import Amount, Count, FrozenModel, Id

When = Literal["half_health", "unhurt", "target_injured", "target_half_health", "target_unhurt"]
Event = Literal["turn_start", "hit", "critical", "dropped", "was_hit"]
Times = Annotated[float, Field(ge=0, le=1000)]


def health_states(health: int, maximum: int) -> tuple[str, ...]:
    """Return the `when` names that hold at this Health. A target's have "target_" before them."""
    if health * 2 > maximum:
        return ("injured",) if health < maximum else ("unhurt",)
    return ("injured", "half_health") if health < maximum else ("unhurt", "half_health")


class Modifier(content.Modifier):
    """A modifier that may depend on its bearer's gear, or on the bearer's or target's Health."""

    when: When | None = None
    gear: Id | None = None  # a key of `rules.GEAR_STATES`, or the id of one piece of equipment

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
    """What every effect has: who receives it, and any circumstance that it needs."""

    to: Literal["target", "self"] = "target"
    when: When | None = None


class Damage(_Effect):
    """Deals `dm` times the Damage Multiplier, plus a flat amount."""

    do: Literal["damage"]
    dm: Times = 0
    flat: Count = 0
    type: Id | None = None  # left out, the weapon's


class Aid(_Effect):
    """Heals or shields by `sm` times the Spirit Multiplier, plus a flat amount."""

    do: Literal["heal", "shield"]
    sm: Times = 0
    flat: Count = 0


class Grant(_Effect):
    """Gives AP or Willpower, or drains it if the amount is negative."""

    do: Literal["grant"]
    pool: Literal["ap", "willpower"] = "ap"
    amount: Amount


class Apply(_Effect):
    """Applies a condition."""

    do: Literal["apply"]
    condition: Id


class Cure(_Effect):
    """Ends every harmful condition."""

    do: Literal["cure"]


class Duel(_Effect):
    """Rolls one attribute against the target's, and has further effects on a win."""

    do: Literal["duel"]
    attribute: Id
    against: Id
    win: tuple[Annotated[Damage | Aid | Grant | Apply | Cure, Field(discriminator="do")], ...]


Effect = Annotated[Damage | Aid | Grant | Apply | Cure | Duel, Field(discriminator="do")]


class Trigger(FrozenModel):
    """Effects that follow an event. Their target is the event's other creature, if it has one."""

    on: Event
    effects: tuple[Effect, ...]


def is_attack_damage(effect: Effect) -> TypeGuard[Damage]:
    """Return whether an attack's effect is part of its damage, and not something that follows."""
    return effect.do == "damage" and effect.to == "target"
