"""Illevar's fights."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from arpdesk.core.model import Recovery
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import look_up, signed
from arpdesk.engine.rules import CombatantSummary, Move, Odds, Plan, choices_of
from arpdesk.engine.table import Question, Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.content import Status
from arpdesk.systems.illevar.play import actions, playing
from arpdesk.systems.illevar.play.actions import cards_of
from arpdesk.systems.illevar.play.playing import Battle, Player
from arpdesk.toolkit.pool_combat import Deed, PoolCombatRules


class Rest(Recovery):
    hp: bool = Field(default=False, title="HP returns")
    ability_points: bool = Field(default=False, title="Ability points return")

    def apply(self, character: Adventurer) -> None:
        character.lost = {id: n for id, n in character.lost.items() if not getattr(self, id, False)}


class IllevarCombat(PoolCombatRules[Player]):
    combatant = Player
    recovery = Rest
    lasting = ("hp", "ability_points")
    improvised: ClassVar = {"hp": 20, "strength": 1, "hit_score": 4}
    statuses: ClassVar = {
        name: f"{text} Type its number after its name." for name, text in rules.STATUSES.items()
    }
    typed_hint = "−6, −6 direct, +5"

    def make_combatant(self, character: Adventurer) -> Player:
        return self.contender(character, derive(character))

    def state(self, combatant: Player) -> str:
        return "" if combatant.left["hp"] else "Out"

    def glance(self, combatant: Player) -> CombatantSummary:
        rolled = "" if combatant.initiative is None else str(combatant.initiative)
        return super().glance(combatant)._replace(initiative=rolled)

    def initiative(self, combatant: Player) -> tuple[int, ...]:
        """Highest first, and the higher Speed wins a tie. Who has not rolled is last."""
        if combatant.initiative is None:
            return 1, combatant.joined
        return 0, -combatant.initiative, -combatant.stat("speed")

    def start_round(self, fight: Battle, table: Table) -> None:
        for who in [combatant for combatant in fight.combatants if combatant.initiative is None]:
            self._roll_initiative(fight, table, who)
            fight.combatants.sort(key=self.initiative)

    def joins(self, fight: Battle, table: Table, combatant: Player) -> None:
        self._roll_initiative(fight, table, combatant)

    def start_turn(self, fight: Battle, table: Table, combatant: Player) -> None:
        playing.start_turn(fight, table, combatant)

    def end_turn(self, fight: Battle, table: Table, combatant: Player) -> None:
        super().end_turn(fight, table, combatant)
        playing.end_turn(table, combatant)

    def deeds(self, fight: Battle, actor: Player) -> Iterator[Deed]:
        return actions.deeds(fight, actor)

    def objection(self, fight: Battle, plan: Plan[Player], move: Move) -> str:
        marked = [
            f
            for f in fight.combatants
            if f.side != plan.actor.side and f.has("Target") and not f.fled
        ]
        if move.aim == "enemy" and marked and plan.targets[0] not in marked:
            return f"{plan.actor.name} must aim at {' or '.join(each.name for each in marked)}."
        return ""

    def prospects(self, fight: Battle, plan: Plan[Player]) -> dict[str, str]:
        card = cards_of(plan.actor.stats.character).get(plan.move)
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
        attacks = [card for card in cards_of(attacker).values() if card.damage is not None]
        return playing.odds(
            self.make_combatant(attacker),
            self.named(choices_of(choices), attacks),
            self.make_combatant(target),
        )

    def hurt(self, fight: Battle, table: Table, target: Player, amount: int, words: str) -> None:
        damage = Value("", [Source("dealt", amount)])
        if not (words and look_up(words, {"direct": True}, "kind of damage")):
            damage = playing.softened(damage, target)
        table.note(
            lambda: f"{damage.explanation} = {damage.text}" * (len(damage.sources) > 1),
            private=target.side == "foes",
        )
        playing.wound(table, target, damage.value)

    def toggle(self, fight: Battle, combatant: Player, id: str, on: bool) -> None:
        """A status is typed as on a card: "Stun 3", or "Poison 3 for 5"."""
        typed = re.fullmatch(r"(\w+)(?: ([1-9]|1\d))?(?: for (\d{1,4}))?", id.strip())
        if not typed or (name := typed[1].title()) not in rules.STATUSES:
            super().toggle(fight, combatant, id, on)
        elif on:
            n = int(typed[2] or name != "Freeze")
            playing.gain(
                fight, combatant, Status.model_validate({"name": name, "n": n, "amount": typed[3]})
            )
        else:
            combatant.end(name)

    def _roll_initiative(self, fight: Battle, table: Table, who: Player) -> None:
        die = table.die(who, "initiative", 10, lambda: Question(f"{who.name} rolls initiative"))
        who.initiative = total = die + (agility := who.stat("agility"))
        table.note(
            lambda: f"{who.name}: initiative d10 ({die}) {signed(agility)} Agility = {total}",
            who,
            public=lambda: f"{who.name}: initiative {total}",
        )
        tied = [
            f
            for f in fight.combatants
            if f is not who and self.initiative(f) == self.initiative(who)
        ]
        if tied:
            names = ", ".join(each.name for each in tied)
            table.note(lambda: f"Tied with {names}: the Storyteller may reorder them", who, *tied)


RULES = IllevarCombat()
