"""Illevar's fights."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from arpdesk.core.combat.rules import Glance, Move, Odds, Plan, choices_of
from arpdesk.core.combat.skirmish import Deed, Skirmish
from arpdesk.core.combat.table import Question, Table
from arpdesk.core.model import Recovery
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import look_up, signed
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.combat import deeds, playing
from arpdesk.systems.illevar.combat.deeds import cards_of
from arpdesk.systems.illevar.combat.playing import Battle, Player
from arpdesk.systems.illevar.content import Status
from arpdesk.systems.illevar.derive import derive


class Rest(Recovery):
    hp: bool = Field(default=False, title="HP returns")
    ability_points: bool = Field(default=False, title="Ability points return")

    def apply(self, character: Adventurer) -> None:
        character.lost = {id: n for id, n in character.lost.items() if not getattr(self, id, False)}


class IllevarCombat(Skirmish[Player]):
    fighter = Player
    recovery = Rest
    lasting = ("hp", "ability_points")
    improvised: ClassVar = {"hp": 20, "strength": 1, "hit_score": 4}
    statuses: ClassVar = {
        name: f"{text} Type its number after its name." for name, text in rules.STATUSES.items()
    }
    typed_hint = "−6, −6 direct, +5"

    def enlist(self, character: Adventurer) -> Player:
        return self.contender(character, derive(character))

    def state(self, fighter: Player) -> str:
        return "" if fighter.left["hp"] else "Out"

    def glance(self, fighter: Player) -> Glance:
        rolled = "" if fighter.initiative is None else str(fighter.initiative)
        return super().glance(fighter)._replace(initiative=rolled)

    def initiative(self, fighter: Player) -> tuple[int, ...]:
        """Highest first, and the higher Speed wins a tie. Who has not rolled is last."""
        if fighter.initiative is None:
            return 1, fighter.joined
        return 0, -fighter.initiative, -fighter.stat("speed")

    def start_round(self, fight: Battle, table: Table) -> None:
        for who in [fighter for fighter in fight.fighters if fighter.initiative is None]:
            self._roll_initiative(fight, table, who)
            fight.fighters.sort(key=self.initiative)

    def joins(self, fight: Battle, table: Table, fighter: Player) -> None:
        self._roll_initiative(fight, table, fighter)

    def start_turn(self, fight: Battle, table: Table, fighter: Player) -> None:
        playing.start_turn(fight, table, fighter)

    def end_turn(self, fight: Battle, table: Table, fighter: Player) -> None:
        super().end_turn(fight, table, fighter)
        playing.end_turn(table, fighter)

    def deeds(self, fight: Battle, actor: Player) -> Iterator[Deed]:
        return deeds.deeds(fight, actor)

    def objection(self, fight: Battle, plan: Plan[Player], move: Move) -> str:
        marked = [
            f
            for f in fight.fighters
            if f.side != plan.actor.side and f.has("Target") and not f.fled
        ]
        if move.aim == "enemy" and marked and plan.targets[0] not in marked:
            return f"{plan.actor.name} must aim at {' or '.join(each.name for each in marked)}."
        return ""

    def prospects(self, fight: Battle, plan: Plan[Player]) -> dict[str, str]:
        card = cards_of(plan.actor.kit.character).get(plan.move)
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
            self.enlist(attacker), self.named(choices_of(choices), attacks), self.enlist(target)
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

    def toggle(self, fight: Battle, fighter: Player, id: str, on: bool) -> None:
        """A status is typed as on a card: "Stun 3", or "Poison 3 for 5"."""
        typed = re.fullmatch(r"(\w+)(?: ([1-9]|1\d))?(?: for (\d{1,4}))?", id.strip())
        if not typed or (name := typed[1].title()) not in rules.STATUSES:
            super().toggle(fight, fighter, id, on)
        elif on:
            n = int(typed[2] or name != "Freeze")
            playing.gain(
                fight, fighter, Status.model_validate({"name": name, "n": n, "amount": typed[3]})
            )
        else:
            fighter.end(name)

    def _roll_initiative(self, fight: Battle, table: Table, who: Player) -> None:
        die = table.die(who, "initiative", 10, lambda: Question(f"{who.name} rolls initiative"))
        who.initiative = total = die + (agility := who.stat("agility"))
        table.note(
            lambda: f"{who.name}: initiative d10 ({die}) {signed(agility)} Agility = {total}",
            who,
            public=lambda: f"{who.name}: initiative {total}",
        )
        tied = [
            f for f in fight.fighters if f is not who and self.initiative(f) == self.initiative(who)
        ]
        if tied:
            names = ", ".join(each.name for each in tied)
            table.note(lambda: f"Tied with {names}: the Storyteller may reorder them", who, *tied)


COMBAT = IllevarCombat()
