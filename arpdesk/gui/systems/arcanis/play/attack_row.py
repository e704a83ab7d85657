"""A card for each number of actions that can be joined into one attack."""

from dataclasses import replace
from typing import cast

from PySide6.QtWidgets import QComboBox, QLabel

from arpdesk.core.text import counted
from arpdesk.engine.actions import AnyAction
from arpdesk.engine.commands import Use
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.forms import shortened
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.systems.arcanis.play.part import FighterPart
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.arcanis.play import attacks, hitting
from arpdesk.systems.arcanis.play.attacks import Attack
from arpdesk.systems.arcanis.rules import WEAPON

MAX_CARDS = 5


class AttackRow(FighterPart):
    """Lets the player choose an attack's maker, type and target. A click on a card makes it."""

    FORM = "arcanis/attack"
    keys: ElidedLabel
    which: QComboBox
    type_label: QLabel
    damage_type: QComboBox
    target_label: QLabel
    target: QComboBox
    joined: CardGrid

    def wire(self) -> None:
        self.joined.card_width = 160
        self.joined.chosen.connect(lambda count: self.attack(int(count)))
        for box in (self.which, self.damage_type, self.target):
            box.activated.connect(lambda _: self.refresh())

    def refresh(self) -> None:
        known = attacks.attacks_of(self.fighter)
        _offer(self.which, {each.id: each.name for each in known}, shown=len(known) > 1)
        self._attack = next((each for each in known if each.id == self.which.currentData()), None)
        actions = self.rules.actions(self.fight, self.who)
        action = next((each for each in actions if each.id == self.which.currentData()), None)
        asked = action.circumstances.get("with") if action else None
        types = cast(dict[str, str], asked.choices) if asked else {}
        foes = self.others_for(action) if action and action.aim == "enemy" else {}
        aloud = {} if self.fight.is_duel else {"": "Only say it aloud"}
        _offer(self.damage_type, types, bool(types), self.type_label)
        _offer(self.target, foes | aloud if foes else {}, len(foes | aloud) > 1, self.target_label)
        cards = self._cards(self._attack, action) if self._attack and action else []
        self.joined.show_actions(cards, "")

    def attack(self, joined: int = 0) -> None:
        """Make the attack with so many joined into it or, with 0, as many as can be."""
        if not (attack := self._attack):
            self.play.refused.emit(f"{self.who.name} has no action left.", None)
            return
        boost, target = max(1, joined or attack.most_joined) - 1, self.target.currentData()
        how = {"with": self.damage_type.currentData()} if self.damage_type.count() else {}
        command = Use if target else UseFromSheet
        use = command(self.play.me, attack.id, [target] if target else [], boost, how)
        self.play.do(attack.name, use)

    def _cards(self, attack: Attack, action: AnyAction) -> list[AnyAction]:
        who, line, type = self.fighter, attack.line, self.damage_type.currentData() or WEAPON
        whole = attack._replace(left=attack.left + who.done.get(attack.by, 0)).most_joined
        cards = []
        for count in range(1, max(1, min(whole, MAX_CARDS)) + 1):
            damage = hitting.in_words(attacks.damage_of(who, attack, count, type))
            cost = counted(line.cost * count, "action")
            short = "Too few actions are left." if count > attack.most_joined else ""
            name = f"Joined ×{count}" if count > 1 else line.name
            card = replace(action, id=str(count), name=name, cost=cost, note=damage)
            cards.append(replace(card, barred=action.barred or short))
        return cards


def _offer(box: QComboBox, choices: dict[str, str], shown: bool, *labels: QLabel) -> None:
    """Fill a drop-down, and keep its choice if that is still offered."""
    chosen = box.currentData() if box.currentData() in choices else next(iter(choices), None)
    list_choices(box, {id: shortened(text, 24) for id, text in choices.items()}, chosen)
    for widget in (box, *labels):
        widget.setVisible(shown)
