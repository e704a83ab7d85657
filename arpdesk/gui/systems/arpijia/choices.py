"""The choices of a build as rows and changes, for the tabs and the dialogs alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from arpdesk.core.sheet import MAX_IN_A_POOL
from arpdesk.core.text import sentence
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.entry_box import Choice
from arpdesk.gui.widgets.rows import Row
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.sheet import HeroSheet
from arpdesk.systems.arpijia.content.describe import Describer, cost_of, remembering
from arpdesk.systems.arpijia.content.entries import Ability, Armor, Class, Specialty, Trait
from arpdesk.systems.arpijia.rules import Slot

HeroController: TypeAlias = CharacterController[Hero, HeroSheet]
HeroPanel = Panel[Hero, HeroSheet]
Edit: TypeAlias = Callable[[Hero], object]


def words_for(controller: HeroController) -> Describer:
    """Return a describer of entries that uses this character's own numbers."""
    return Describer(controller.library, controller.sheet.attributes)


def row_of(entry: Trait, words: Describer, checked: bool | None = None) -> Row:
    effect, tag = words(entry), origin_tag(entry.origin)
    row = Row(entry.id, entry.name, tag=tag, checked=checked, tip=source_of(entry))
    if isinstance(entry, Ability):
        return row._replace(note=cost_of(entry) or "always on", detail=effect)
    note = entry.text if entry.text != effect else ""
    return row._replace(note=note, aside=effect.removesuffix("."))


def rows_of(
    controller: HeroController, entries: Iterable[Trait], chosen: Iterable[object]
) -> list[Row]:
    """Return a row with a tick box for each entry, ticked if its id is in `chosen`."""
    words, ticked = words_for(controller), set(chosen)
    return [row_of(entry, words, entry.id in ticked) for entry in entries]


def explain(controller: HeroController, entry: Trait) -> Iterator[Row]:
    """Yield rows that say all that a Lineage or a Class gives, level by level."""
    words = words_for(controller)

    def abilities(ids: Iterable[str], tag: str = "") -> Iterator[Row]:
        for ability in map(controller.library.get, ids):
            if isinstance(ability, Ability):
                detail = f"{sentence(cost_of(ability) or 'always on')} {words(ability)}"
                yield Row("", ability.name, detail=detail, tag=tag, tip=source_of(ability))

    yield Row("", entry.name, detail=words(entry))
    yield from abilities(entry.grants)
    for level, gains in sorted(entry.levels.items()) if isinstance(entry, Class) else ():
        if gains.modifiers:
            numbers = sentence(", ".join(words.modifiers(gains.modifiers)))
            yield Row("", "Attributes", detail=numbers, tag=f"Level {level}")
        yield from abilities(gains.grants, f"Level {level}")
        yield from abilities(gains.choose, f"Level {level}, one of {len(gains.choose)}")


def specialty_rows(controller: HeroController) -> list[Row]:
    taken = (specialty.id for specialty in controller.character.its_specialties)
    return rows_of(controller, controller.library.of(Specialty), taken)


def toggle_specialty(id: str) -> Edit:
    def toggle(hero: Hero) -> None:
        if any(specialty.id == id for specialty in hero.its_specialties):
            levels.drop_specialty(hero, id)
        else:
            levels.take_specialty(hero, id)

    return toggle


def pick_rows(controller: HeroController, level: int) -> list[Row]:
    """Return the abilities to choose between at a level. A row's id is "<level> <ability>"."""
    hero = controller.character
    options = [hero.entry(id, Ability) for id in levels.class_level(hero, level).choose]
    rows = rows_of(controller, options, [levels.picked(hero, level)])
    return [row._replace(id=f"{level} {row.id}") for row in rows]


def pick(row_id: str) -> Edit:
    """Return the edit that takes the ability of one of `pick_rows`."""
    level, _, id = row_id.partition(" ")
    return lambda hero: levels.pick(hero, int(level), id)


def armor_choices(controller: HeroController, slot: Slot) -> list[Choice]:
    """Return every piece that fits a slot, and say which are owned, damaged or broken."""
    words, choices = remembering(words_for(controller)), [Choice("", "Nothing")]
    spares = {g.entry: g for g in reversed(controller.character.gear) if not g.in_use}
    counts = controller.character.counts()
    for armor in (armor for armor in controller.library.of(Armor) if armor.slot == slot):
        state = "" if armor.id in counts else "not owned"
        if spare := spares.get(armor.id):
            state = "broken" if spare.broken else "damaged" if spare.wear else "owned"
        notes = filter(None, [armor.weight, str(armor.points), origin_tag(armor.origin), state])
        choices.append(Choice(armor.id, f"{armor.name} · {', '.join(notes)}", words(armor)))
    return choices


def worn_id(hero: Hero, slot: Slot) -> str:
    worn = gear.worn(hero)
    return worn[slot][1].id if slot in worn else ""


def wear(controller: HeroController, slot: Slot, id: str) -> Edit:
    """Return the edit that puts this armor on, or that empties the slot if the id is ""."""
    armor = controller.library.get(id)
    if isinstance(armor, Armor):
        return lambda hero: gear.put_on(hero, armor)
    return lambda hero: gear.take_off(hero, slot)


def break_piece(controller: HeroController, slot: Slot) -> None:
    controller.set_pool(f"break {controller.sheet.armor[slot].name}", slot, 0)


def repair_piece(controller: HeroController, slot: Slot) -> None:
    controller.set_pool(f"repair {controller.sheet.armor[slot].name}", slot, MAX_IN_A_POOL)
