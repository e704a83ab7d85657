"""The generator: legal, varied and named NPCs from a template. A seed repeats them."""

from collections.abc import Iterator
from functools import cache, partial
from random import Random
from typing import Any

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.field_io import with_fields
from arpdesk.core.model import new_id
from arpdesk.core.roster.bestiary import Template, template_of
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System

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
    """NPCs spread from `least` to `most` of the game's measure, as far as that is legal."""
    if not 0 <= count <= MAX_AT_ONCE:
        raise Refusal(f"At most {MAX_AT_ONCE:,} NPCs are made at once.")
    if isinstance(template, Character):
        template = template_of(game, template)
    chance = Random(f"{seed} {template.id}")  # or bandits and guards would share their names
    start = cache(partial(_start, game, template, options))
    names = template.names.draw(count, chance)
    for name, at in zip(names, _spread(count, least, most, chance), strict=True):
        fields = tuple((field, chance.choice(values)) for field, values in template.fields.items())
        yield game.edited(start(fields), partial(_grow, game, name, at, chance))


def limits(
    game: System[Any], template: Template, options: Options | None = None
) -> tuple[int, int] | None:
    """How far the template can be advanced, or None if it cannot be."""
    fields = tuple((field, values[0]) for field, values in template.fields.items())
    return upkeep_of(game).limits(_start(game, template, options, fields))


def _spread(count: int, least: int, most: int, chance: Random) -> list[int]:
    """One from each equal share of the span, so that six from 2 to 4 are never all 4."""
    least, most = sorted((least, most))
    share = (most - least + 1) / max(1, count)
    drawn = [min(most, least + int((nth + chance.random()) * share)) for nth in range(count)]
    return chance.sample(drawn, count)


def _start(
    game: System[Any],
    template: Template,
    options: Options | None,
    fields: tuple[tuple[str, str], ...],
) -> Character:
    if template.pattern:
        return template.pattern
    with about(template.name):
        made: Character = with_fields(game, game.new(template.name, options), dict(fields))
    return made


def _grow(game: System[Any], name: str, at: int, chance: Random, npc: Character) -> None:
    upkeep = upkeep_of(game)
    npc.id, npc.name, npc.kind, npc.status, npc.player = new_id(), name, "npc", "alive", ""
    npc.template = npc.in_trash = False
    upkeep.renew(npc)
    if legal := upkeep.limits(npc):
        upkeep.advance(npc, min(max(at, legal[0]), legal[1]))
    upkeep.fill(npc, npc.available_entries(game.library), chance)
