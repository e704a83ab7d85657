"""Connects the engine to Illevar's rules of play."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import look_up, percent, signed
from arpdesk.engine.actions import Aim, Plan
from arpdesk.engine.commands import Edit
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.rules import CombatantSummary
from arpdesk.engine.solo import SELF, Recovery
from arpdesk.engine.table import Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.content import Status
from arpdesk.systems.illevar.play import actions, playing
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight
from arpdesk.toolkit.pool_combat import PoolCombatRules


class IllevarRecovery(Recovery):
    """The Storyteller says which pools are full again after a fight."""

    hp: bool = Field(default=False, title="HP returns")
    ability_points: bool = Field(default=False, title="Ability points return")

    def commands(self, character: Adventurer) -> list[Edit]:
        pools = derive(character).pools
        return [Edit(SELF, {id: pools[id].max}) for id, is_ticked in self if is_ticked]


class IllevarCombat(PoolCombatRules[Creature, IllevarOptions, Adventurer]):
    """Runs Illevar's initiative, targeting and typed changes. The cards are in `playing`."""

    combatant = Creature
    recovery = IllevarRecovery
    lasting = ("hp", "ability_points")
    quick_foe_fields: ClassVar = {"hp": 20, "strength": 1, "hit_score": 4}
    statuses: ClassVar = {
        id: (id, f"{text} Type its number after its name.") for id, text in rules.STATUSES.items()
    }
    typed_hint = "−6, −6 direct, +5"

    list_actions = staticmethod(actions.list_actions)
    start_turn = staticmethod(playing.start_turn)

    def make_combatant(self, character: Adventurer) -> Creature:
        return self.from_sheet(character, derive(character))

    def old_ids(self, characters: Iterable[Adventurer]) -> dict[str, str]:
        return {"Strength": "strength", "Agility": "agility", "Speed": "speed"}

    def state(self, combatant: Creature) -> str:
        return "" if combatant.left["hp"] else "Out"

    def summarize(self, combatant: Creature) -> CombatantSummary:
        rolled = "" if combatant.initiative is None else str(combatant.initiative)
        return super().summarize(combatant)._replace(initiative=rolled)

    def initiative(self, combatant: Creature) -> tuple[int, ...]:
        """The highest roll goes first, and Speed breaks a tie. Anyone yet to roll goes last."""
        if combatant.initiative is None:
            return 1, combatant.joined
        return 0, -combatant.initiative, -combatant.stat("speed")

    def start_round(self, fight: IllevarFight, table: Table) -> None:
        """Roll initiative for anyone who has none yet, so it is rolled once in a fight."""
        for who in [combatant for combatant in fight.combatants if combatant.initiative is None]:
            self._roll_initiative(fight, table, who)
            fight.combatants.sort(key=self.initiative)

    def join_late(self, fight: IllevarFight, table: Table, combatant: Creature) -> None:
        self._roll_initiative(fight, table, combatant)

    def end_turn(self, fight: IllevarFight, table: Table, combatant: Creature) -> None:
        super().end_turn(fight, table, combatant)
        playing.end_turn(table, combatant)

    def target_objection(
        self, fight: IllevarFight, actor: Creature, action: str, aim: Aim, target: Creature
    ) -> str:
        """A card that aims at one enemy must aim at one who has Target, if any has."""
        enemies = (c for c in fight.combatants if c.side != actor.side and not c.fled)
        marked = [enemy for enemy in enemies if enemy.has("Target")]
        if aim == "enemy" and marked and target not in marked:
            return f"{actor.name} must aim at {' or '.join(each.name for each in marked)}."
        return ""

    def preview(self, fight: IllevarFight, plan: Plan[Creature]) -> dict[str, str]:
        if plan.action == actions.CHECK:
            bonus, number = actions.terms_of_check(plan)
            chance = rules.chance(bonus.value, number)
            return {"Chance": f"{percent(chance)} ({chance})"}
        card = actions.cards_of(plan.actor.stats.character).get(plan.action)
        if card and card.damage is not None and plan.targets:
            return playing.odds(plan.actor, card, plan.targets[0]).summary
        return {}

    def odds(
        self,
        attacker: Adventurer,
        target: Adventurer,
        choices: Mapping[str, str],
        options: IllevarOptions,
    ) -> Odds:
        attacks = [card for card in actions.cards_of(attacker).values() if card.damage is not None]
        card = self.named_attack(choices_of(choices), attacks)
        return playing.odds(self.make_combatant(attacker), card, self.make_combatant(target))

    def hurt(
        self, fight: IllevarFight, table: Table, target: Creature, amount: int, words: str
    ) -> None:
        damage = Value("", [Source("dealt", amount)])
        if not (words and look_up(words, {"direct": True}, "kind of damage")):
            damage = playing.damage_taken(damage, target)
        if len(damage.sources) > 1:
            table.note(f"{damage.explanation} = {damage.text}", private=target.has_secret_numbers)
        playing.wound(table, target, damage.value)

    def toggle(self, fight: IllevarFight, combatant: Creature, id: str, on: bool) -> None:
        """A status is typed as on a card: "Stun 3", or "Poison 3 for 5"."""
        typed = re.fullmatch(r"(\w+)(?: ([1-9]|1\d))?(?: for (\d{1,4}))?", id.strip())
        if not typed or (name := typed[1].title()) not in rules.STATUSES:
            super().toggle(fight, combatant, id, on)
        elif on:
            n = typed[2] or (0 if name == "Freeze" else 1)
            status = Status.model_validate({"name": name, "n": n, "amount": typed[3]})
            playing.gain(fight, combatant, status)
        else:
            combatant.end(name)

    def _roll_initiative(self, fight: IllevarFight, table: Table, who: Creature) -> None:
        title = f"{who.name} rolls initiative"
        die = table.roll(PlainRoll(who, "initiative", "initiative", 10, title=title))
        who.initiative = total = die + (agility := who.stat("agility"))
        text = f"{who.name}: initiative d10 ({die}) {signed(agility)} Agility = {total}"
        table.note(text, who, public=f"{who.name}: initiative {total}")
        place = self.initiative(who)
        if tied := [c for c in fight.combatants if c is not who and self.initiative(c) == place]:
            names = ", ".join(each.name for each in tied)
            table.note(f"Tied with {names}: the Storyteller may reorder them", who, *tied)


RULES = IllevarCombat()
