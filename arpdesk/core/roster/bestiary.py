"""Templates for NPCs: the bundled ones, a library's other creatures, and a GM's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import NamedTuple

import tomli

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import C, System
from arpdesk.core.text import split_list


class Names(NamedTuple):
    """The first and last names from which a template's NPCs are named."""

    first: list[str]
    last: list[str]

    def draw(self, count: int, chance: Random) -> list[str]:
        """Return `count` different names. Neither half repeats until its list is used up."""
        first, last = (chance.sample(half, len(half)) for half in self)

        def name(nth: int) -> str:
            lap, place = divmod(nth, len(first))
            again = f" {lap // len(last) + 1}" if lap >= len(last) else ""
            return f"{first[place]} {last[(place + lap) % len(last)]}{again}"

        return [name(nth) for nth in range(count)]


@dataclass(frozen=True)
class Template:
    """A kind of NPC, such as a bandit, from which the generator makes individuals."""

    id: str
    name: str
    text: str
    names: Names
    usual: tuple[int, int]  # the span of an ordinary one, in the game's unit of advancement
    origin: str = "starter"
    # The fields of `arpdesk new`, each with the values of which an NPC gets one.
    fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pattern: Character | None = None  # a GM's own template, which is copied in place of `fields`
    counts_as: float = 1  # so many ordinary foes: 0.5 is a minion, and 2 a boss

    @property
    def description(self) -> str:
        """Its text, after what it counts as if it is a minion or a boss."""
        if self.counts_as < 1:
            return f"{1 / self.counts_as:.3g} count as one foe. {self.text}"
        boss = f"It counts as {self.counts_as:g} foes. " if self.counts_as > 1 else ""
        return boss + self.text


class Bestiary(NamedTuple):
    """The templates of one game, divided by whether its library has what they need."""

    templates: list[Template]
    missing: list[Template]  # bundled, but in need of entries that the library lacks


@cache
def _bundled(game_id: str) -> tuple[list[Template], Names]:
    """Return a game's bundled templates, and the names for NPCs that resemble none of them."""
    data = tomli.loads((RESOURCES / "bestiary" / f"{game_id}.toml").read_text(encoding="utf-8"))
    names = {
        id: Names(split_list(halves["first"]), split_list(halves["last"]))
        for id, halves in data["names"].items()
    }
    templates = [
        Template(
            id,
            table.pop("name"),
            table.pop("text"),
            names[table.pop("names", "people")],
            tuple(table.pop("usual", (0, 0))),
            counts_as=table.pop("counts_as", 1),
            fields={name: (v,) if isinstance(v, str) else tuple(v) for name, v in table.items()},
        )
        for id, table in data["template"].items()
    ]
    return templates, names["people"]


def bestiary(game: System[C]) -> Bestiary:
    """Return the bundled templates and one for each other creature in the library, by name."""
    blank, library, upkeep = game.new("NPC"), game.library, upkeep_of(game)

    @cache
    def works(name: str, value: str) -> bool:
        try:
            with_fields(game, blank, {name: value})
        except Refusal:
            return False
        return True

    found = Bestiary([], [])
    for template in _bundled(game.id)[0]:
        fields = {
            name: tuple(value for value in values if works(name, value))
            for name, values in template.fields.items()
        }
        group = found.templates if all(fields.values()) else found.missing
        group.append(replace(template, fields=fields))

    key = upkeep.creature_field[0]
    covered = {id for template in found.templates for id in template.fields.get(key, ())}
    for entry in upkeep.creatures(library):
        if entry.id not in covered and works(key, entry.id):
            names, usual = _names_for(game, {entry.id}), upkeep.unit.usual
            id, fields = f"entry {entry.id}", {key: (entry.id,)}
            found.templates.append(
                Template(id, entry.name, entry.text, names, usual, entry.origin, fields)
            )
    found.templates.sort(key=lambda template: template.name.casefold())
    return found


def template_of(game: System[C], character: C) -> Template:
    """Return a template that copies this character, with the names of its kind of creature."""
    names = _names_for(game, {id for id, _ in character.references()})
    at, summary = int(upkeep_of(game).advancement(character)), game.sheet(character).summary
    return Template(character.id, character.name, summary, names, (at, at), "", pattern=character)


def _names_for(game: System[C], entries: set[str]) -> Names:
    """Return the names of the first bundled template whose creature is among these entries."""
    key, (templates, otherwise) = upkeep_of(game).creature_field[0], _bundled(game.id)
    alike = (t for t in templates if entries & set(t.fields.get(key, ())))
    return next((template.names for template in alike), otherwise)
