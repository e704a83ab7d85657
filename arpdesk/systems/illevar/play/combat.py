"""Connects the engine to Illevar's rules of play."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import ConditionLine, Source, Value
from arpdesk.core.text import look_up, percent, signed
from arpdesk.engine.actions import Aim, Plan
from arpdesk.engine.commands import Command, Edit
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.rules import CombatantSummary, Toggle
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.solo import SELF, Recovery
from arpdesk.engine.table import Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.content import read_statuses
from arpdesk.systems.illevar.play import actions, lines, playing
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
    statuses: ClassVar = {id: (id, text) for id, text in rules.STATUSES.items()}
    has_numbered_conditions = logs_its_points = True
    typed_hint = "−6, −6 direct, +5"
    line_hint = "-6, +10, use Frost, 8 for 7, check agility"
    usual_die = 10
    pool_nicknames: ClassVar = dict.fromkeys(("ap", "point", "points"), "ability_points")
    use_words: ClassVar = {"on me": ("on", "self"), "on ally": ("on", "other")}

    list_actions = staticmethod(actions.list_actions)
    start_turn = staticmethod(playing.start_turn)

    def make_combatant(self, character: Adventurer) -> Creature:
        return self.from_sheet(character, derive(character))

    def restore_stats(self, combatant: Creature, fresh: Creature) -> None:
        super().restore_stats(combatant, fresh)
        combatant.follow_phase()

    def end_fight(self, table: Table, combatant: Creature) -> None:
        super().end_fight(table, combatant)
        combatant.follow_phase()

    def react_to_edit(self, table: Table, combatant: Creature) -> None:
        playing.begin_phases(table, combatant)

    def command_for_line(self, combatant: Creature, line: str) -> Command | None:
        return lines.command_for(combatant, line)

    def own_lines(self, combatant: Creature) -> Iterable[str]:
        return lines.completions()

    def old_ids(self, characters: Iterable[Adventurer]) -> dict[str, str]:
        return {"Strength": "strength", "Agility": "agility", "Speed": "speed"}

    def state(self, combatant: Creature) -> str:
        return "" if combatant.left["hp"] else "Out"

    def tags(self, combatant: Creature) -> list[str]:
        phase = [f"Phase {combatant.phase + 1}"] if combatant.phase else []
        return [*(status.title for status in combatant.held), *phase]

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
        if fight.is_solo:  # a lone sheet has no order of turns, and rolls with `initiative`
            return
        for who in [combatant for combatant in fight.combatants if combatant.initiative is None]:
            self._roll_initiative(fight, table, who)
            fight.combatants.sort(key=self.initiative)

    def join_late(self, fight: IllevarFight, table: Table, combatant: Creature) -> None:
        self._roll_initiative(fight, table, combatant)

    def end_turn(self, fight: IllevarFight, table: Table, combatant: Creature) -> None:
        super().end_turn(fight, table, combatant)
        playing.end_turn(table, combatant)

    def repertoire(self, fight: IllevarFight, who: Creature) -> list[str]:
        return [card.name for card, _ in who.stats.sheet.cards.values()]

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
            chance = rules.chance(bonus.value, number or 1)
            return {"Chance": f"{percent(chance)} ({chance})"}
        card, _ = plan.actor.stats.sheet.cards.get(plan.action, (None, ""))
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
        attacks = [card for card, _ in derive(attacker).cards.values() if card.damage is not None]
        if not attacks:
            raise Refusal(f"{attacker.name} has no attack that deals damage.")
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

    def set_pool(self, fight: IllevarFight, combatant: Creature, pool: str, value: int) -> None:
        super().set_pool(fight, combatant, pool, value)
        _lose_statuses_if_out(combatant)

    def set_life(self, fight: IllevarFight, combatant: Creature, life: str) -> None:
        super().set_life(fight, combatant, life)
        _lose_statuses_if_out(combatant)

    def toggles(self, fight: IllevarFight, combatant: Creature) -> list[Toggle]:
        held = {status.name for status in combatant.held}
        return [each._replace(on=each.id in held) for each in super().toggles(fight, combatant)]

    def conditions(self, fight: IllevarFight, combatant: Creature) -> list[ConditionLine]:
        return [status.line for status in combatant.held]

    def gain(self, fight: IllevarFight, table: Table, combatant: Creature, gain: Gain) -> None:
        """In "gain Poison 3 for 5", the shared reader leaves the 3 with the name."""
        if gain.effect or gain.is_secret or not _is_status(gain.name):
            super().gain(fight, table, combatant, gain)
            return
        joint = " for " if gain.name[-1:].isdecimal() else " "
        statuses = read_statuses(f"{gain.name}{joint}{gain.number}" if gain.number else gain.name)
        if not combatant.left["hp"]:
            raise Refusal(f"{combatant.name} is out of the fight, and can hold no status.")
        for status in statuses:
            playing.gain(fight, combatant, status)
        table.heading(f"{combatant.name} gains {', '.join(map(str, statuses))}", combatant)

    def toggle(self, fight: IllevarFight, combatant: Creature, id: str, on: bool) -> None:
        """A status is typed as on a card: "Stun 3", or "Poison 3 for 5"."""
        if not _is_status(id):
            super().toggle(fight, combatant, id, on)
            return
        for status in read_statuses(id):
            worn = combatant.stats.sheet.worn.get(status.name)
            if on and combatant.left["hp"]:
                playing.gain(fight, combatant, status)
            elif not on and worn and status.name not in combatant.statuses:
                raise Refusal(f"{status.name} holds for as long as {worn.card} is equipped.")
            else:
                combatant.end(status.name)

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


def _is_status(text: str) -> bool:
    """Return whether a text names one of the game's statuses, and not one that was made up."""
    return re.split(r"\s*(?:[\d,]| for | and )", text.strip())[0].title() in rules.STATUSES


def _lose_statuses_if_out(who: Creature) -> None:
    if not who.left["hp"]:
        who.statuses, who.amounts = {}, {}


RULES = IllevarCombat()
