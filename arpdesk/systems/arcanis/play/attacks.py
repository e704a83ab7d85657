"""Attacks, whether a character's, a crew member's or a stat block's."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arpdesk.core.blocks.model import BlockAttack, Limit
from arpdesk.core.text import counted, fold
from arpdesk.engine.actions import Action, Aim, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis.build.blocks import PLAIN_ATTACK
from arpdesk.systems.arcanis.build.character import Citizen, CrewMember
from arpdesk.systems.arcanis.content import DamageType
from arpdesk.systems.arcanis.play import hitting
from arpdesk.systems.arcanis.play.hitting import ArcanisFight, Damage, Fighter
from arpdesk.systems.arcanis.rules import WEAPON

ATTACK = "attack"


class Attack(NamedTuple):
    """One attack that a combatant has, and how many actions are left to pay for it."""

    id: str
    name: str
    line: BlockAttack
    left: int
    by: str = ""  # the id of the crew member who pays

    @property
    def most_joined(self) -> int:
        """How many of it can be joined into one just now."""
        affordable = self.left // self.line.cost if self.line.cost else 1
        return min(affordable, 1) if self.line.limit else affordable


def crew_of(ship: Citizen) -> Iterator[tuple[str, str, CrewMember]]:
    """Yield each crew member after its id and its label. Namesakes are numbered in both.

    Not all of a crew have sheets, so an id is made from the name. It is not made from a place, so
    that the names in a version 1 fight mean the same on every ship.
    """
    names, ids = [h.name for h in ship.crew], [fold(h.name).replace(" ", "_") for h in ship.crew]
    for n, (id, hand) in enumerate(zip(ids, ship.crew, strict=True), 1):
        label = f"{hand.name} {n}" if names.count(hand.name) > 1 else hand.name
        yield f"{id}-{n}" if ids.count(id) > 1 else id, label, hand


def actions_left(actor: Fighter) -> int:
    return max(0, actor.stat("actions") - sum(actor.done.values()))


def attacks_of(actor: Fighter) -> list[Attack]:
    who, left = actor.stats.character, actions_left(actor)
    if who.hull:
        hands = ((id, name, h.actions - actor.done.get(id, 0)) for id, name, h in crew_of(who))
        return [
            Attack(f"{ATTACK} {id}", f"{name} attacks", PLAIN_ATTACK, own, id)
            for id, name, own in hands
            if own > 0
        ]
    if stage := actor.stage:
        lines = stage.block.attacks
        return [Attack(f"{ATTACK} {fold(each.name)}", each.name, each, left) for each in lines]
    return [Attack(ATTACK, PLAIN_ATTACK.name, PLAIN_ATTACK, left)]


def can_name_a_type(actor: Fighter, attack: Attack) -> bool:
    """Return whether the attack can be made as a spell, which names its type of damage."""
    who = actor.stats.character
    return bool(who.hull or who.can_cast) and any(p.type == WEAPON for p in attack.line.damage)


def damage_of(actor: Fighter, attack: Attack, joined: int = 1, type: str = WEAPON) -> Damage:
    """Return what so many joined attacks deal. `type` replaces that of a weapon's damage."""
    names = actor.stage.words.types if actor.stage else {}

    def named(id: str) -> str:
        return names.get(id, id).lower() if id != WEAPON else "" if type == WEAPON else type

    return [(part.amount * joined, named(part.type)) for part in attack.line.damage]


def planned_damage(plan: Plan[Fighter], attack: Attack) -> Damage:
    return damage_of(plan.actor, attack, 1 + plan.boost, plan.circumstances.get("with", WEAPON))


def damage_types(fight: ArcanisFight, actor: Fighter) -> dict[str, str]:
    """Return the types to choose from. Characters store types as words, so those are the ids."""
    names = [WEAPON, *(kind.name for kind in actor.stats.character.entries(DamageType))]
    for each in (each for each in fight.combatants if each is actor or not each.hidden):
        names += each.stats.character.resists + each.stats.character.vulnerable
    return {name.lower(): name.capitalize() for name in names}


def why_not(actor: Fighter, id: str, cost: int, limit: Limit | None, left: int) -> str:
    """Return why the actor cannot take an action of this cost and this limit, if it cannot."""
    if cost > left:
        has = f"only {counted(left, 'action')}" if left else "no action"
        return f"{actor.name} has {has} left."
    return f"That works once a {limit}." if limit and id in _used(actor, limit) else ""


def pay(actor: Fighter, id: str, cost: int, limit: Limit | None = None, by: str = "") -> None:
    """Spend actions, which on a ship are those of the crew member `by`."""
    actor.done[by] = actor.done.get(by, 0) + cost
    if limit:
        _used(actor, limit)[id] = 1


def _used(actor: Fighter, limit: Limit) -> dict[str, int]:
    return actor.this_fight if limit == "fight" else actor.this_round


def attack_actions(fight: ArcanisFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    for attack in attacks_of(actor):
        line, note = attack.line, hitting.in_words(damage_of(actor, attack))
        aim: Aim = "enemies" if line.area else "enemy"
        cost, do = counted(line.cost, "action"), partial(_attack, fight, attack)
        note += f", {attack.left} left" if attack.by else ""
        action = Action(attack.id, attack.name, cost, note, aim, line.note, perform=do)
        action.barred = why_not(actor, attack.id, line.cost, line.limit, attack.left)
        action.max_boost = max(0, attack.most_joined - 1)
        if can_name_a_type(actor, attack):
            action.circumstances = {"with": Circumstance("With", damage_types(fight, actor))}
        yield action


def _attack(fight: ArcanisFight, attack: Attack, table: Table, plan: Plan[Fighter]) -> None:
    """Make one attack. If its target is not in the program, say what to defend against."""
    actor, cost = plan.actor, attack.line.cost * (1 + plan.boost)
    damage = planned_damage(plan, attack)
    pay(actor, attack.id, cost, attack.line.limit, attack.by)
    words = f"{hitting.in_words(damage).capitalize()}, for {counted(cost, 'action')}"
    targets = [target for target in plan.targets if not target.is_stand_in]
    if targets:
        table.note(words)
    else:
        table.announce(f"{words}. Roll d20 to defend.")
    for target in table.each(targets):
        if hitting.is_hit(table, target):
            table.hit(actor, target)
            for part in damage:
                hitting.take_damage(fight, table, target, *part, actor)
    table.note(attack.line.note, private=not fight.is_solo)
