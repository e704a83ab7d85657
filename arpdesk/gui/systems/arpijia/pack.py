"""Arpijia's weapons, spare armor and items, in the shared pack."""

from collections.abc import Iterator

from arpdesk.core.content import Thing
from arpdesk.gui.characters.pack import Pack
from arpdesk.gui.characters.parts import secret_of
from arpdesk.gui.systems.arpijia.choices import Edit, HeroController
from arpdesk.gui.systems.arpijia.custom_dialog import CustomDialog
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.rows import Row
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.content.entries import Equipment, Item


class HeroPack(Pack):
    """Lists what a character carries. The armor that it wears is listed only by a search."""

    controller: HeroController

    def rows(self, is_searching: bool) -> Iterator[Row]:
        hero = self.controller.character
        entries = {pile.id: entry for pile, entry in gear.owned(hero, Equipment)}
        for thing in self.controller.sheet.carried:
            text, secret = thing.text.removesuffix("."), secret_of(entries[thing.id])
            yield Row(
                thing.id, thing.title, "", text, secret, origin_tag(thing.origin), thing.in_use
            )
        for slot, (pile, armor) in gear.worn(hero).items() if is_searching else ():
            text = f"Worn {slot} armor, {self.controller.sheet.pools[slot].text}"
            yield Row(
                pile.id, armor.name, "", text, secret_of(armor), origin_tag(armor.origin), True
            )

    def toggle(self, id: str) -> Edit:
        return lambda hero: gear.use(hero, id, not gear.gear_by_id(hero, id).in_use)

    def can_use(self, thing: Thing) -> bool:
        return isinstance(thing, Item) and bool(thing.effects)

    def use_one(self, id: str) -> None:
        from arpdesk.engine.sheet_commands import UseFromSheet  # the start needs no engine

        hero = self.controller.character
        name = hero.content[gear.gear_by_id(hero, id).entry].name
        use = UseFromSheet(self.controller.player.me, f"use {id}")
        self.controller.play_and_say(f"use {name}", use)

    def open_custom(self, thing: Thing | None) -> None:
        CustomDialog(
            self.controller, self, thing if isinstance(thing, Equipment) else "item"
        ).open()
