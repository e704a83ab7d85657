"""Generates legal, varied and named NPCs from a template. The same seed gives the same NPCs."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from random import Random
from typing import Any

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.field_io import with_fields
from arpdesk.core.model import new_id
from arpdesk.core.roster.bestiary import Template, template_of
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import C, System

MAX_AT_ONCE = 1000


def generate(
    game: System[Any],
    template: Template | Character,
    count: int,
    least: int,
    most: int,
    seed: int,
    options: Options | None = None,
) -> Iterator[Character]:
    """Yield `count` NPCs, whose level or XP runs from `least` to `most` as far as is legal."""
    if not 0 <= count <= MAX_AT_ONCE:
        raise Refusal(f"At most {MAX_AT_ONCE:,} NPCs are made at once.")
    if isinstance(template, Character):
        template = template_of(game, template)
    chance = Random(f"{seed} {template.id}")  # the id gives bandits and guards different names
    start = cache(partial(_start, game, template, options))
    names = template.names.draw(count, chance)
    for name, at in zip(names, _spread(count, least, most, chance), strict=True):
        fields = tuple((field, chance.choice(values)) for field, values in template.fields.items())
        yield game.edited(start(fields), partial(_grow, game, name, at, chance))


def limits(
    game: System[Any], template: Template, options: Options | None = None
) -> tuple[int, int] | None:
    """Return the lowest and highest advancement of a template, or None if it has none."""
    fields = tuple((field, values[0]) for field, values in template.fields.items())
    return upkeep_of(game).limits(_start(game, template, options, fields))


def _spread(count: int, one_end: int, other_end: int, chance: Random) -> list[int]:
    """Draw one number from each equal share of a range, so that six from 2 to 4 are never all 4."""
    low, high = sorted((one_end, other_end))
    share = (high - low + 1) / max(1, count)
    drawn = [min(high, low + int((nth + chance.random()) * share)) for nth in range(count)]
    return chance.sample(drawn, count)


def _start(
    game: System[C], template: Template, options: Options | None, fields: Iterable[tuple[str, str]]
) -> Character:
    """Return the character from which an NPC grows: the GM's pattern, or one with these fields."""
    if template.pattern:
        return template.pattern
    with about(template.name):
        return with_fields(game, game.new(template.name, options), dict(fields))


def _grow(game: System[C], name: str, at: int, chance: Random, npc: C) -> None:
    """Turn a draft into a fresh, named NPC of this advancement, with every choice made."""
    upkeep = upkeep_of(game)
    npc.id, npc.name, npc.kind, npc.status, npc.player = new_id(), name, "npc", "alive", ""
    npc.template = npc.in_trash = False
    npc.journal, npc.stamps = [], None
    upkeep.renew(npc)
    if legal := upkeep.limits(npc):
        upkeep.advance(npc, min(max(at, legal[0]), legal[1]))
    upkeep.fill(npc, npc.available_entries(game.library), chance)
    npc.start_journal()
