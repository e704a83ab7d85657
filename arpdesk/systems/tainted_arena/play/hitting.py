"""The rules for an attack: interposing, the hit roll, the damage roll and what they trigger."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import signed
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import Offer, Opportunity, PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.build.attacks import Attack
from arpdesk.systems.tainted_arena.play import harm, reactions
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import Edge, Element


def beats(total: int, eva: int) -> bool:
    return total > eva


def percent_to_hit(attack: Attack, eva: int) -> int:
    return max(0, min(100, 100 + attack.hit.value - eva))


def loss(attack: Attack, face: int, target: Duelist) -> int:
    """Return the damage that a hit deals if its die shows this face."""
    rolled = face + attack.bonus
    return attack.deals_damage * harm.damage_to(target, rolled, attack.element, attack.edge)[0]


def odds(attack: Attack, target: Duelist) -> Odds:
    each_face = Fraction(percent_to_hit(attack, target.value("eva").value), 100 * attack.die)
    life, faces = target.left["ep"] + target.left["lp"], range(1, attack.die + 1)
    return Odds.of((min(life, loss(attack, face, target)), each_face) for face in faces)


def make_attack(
    fight: ArenaFight, table: Table, attacker: Duelist, attack: Attack, targets: Sequence[Duelist]
) -> list[Duelist]:
    """Roll once to hit and once for damage, however many targets there are. Return those hit."""
    interposers = _interposers(fight, table, attacker, targets)
    aimed = [target for target in targets if target.id not in interposers]
    hit = _roll_to_hit(table, attacker, attack, aimed) if aimed else []
    struck = [*interposers.values(), *hit]
    rolled = _roll_damage(table, attacker, attack) if struck and attack.deals_damage else None
    for target in table.each(struck):
        table.hit(attacker, target)
        suffer(fight, table, target, attacker, rolled, attack.element, attack.edge)
        reactions.fire(fight, table, attacker, "hits", target)
    for target in table.each([each for each in aimed if not any(each is c for c in hit)]):
        reactions.fire(fight, table, target, "missed", attacker)
    return struck


def call_out(
    fight: ArenaFight,
    table: Table,
    attacker: Duelist,
    attack: Attack,
    evas: Sequence[int],
    misses: bool,
) -> bool:
    """Roll an attack on someone who is not in the program, and return whether it may have hit.

    With no Eva to compare, the damage is rolled anyway, for the target's player to apply.
    """
    roll = _hit_roll(table, attacker, attack, "")
    table.note(_in_words(roll))
    beaten = [eva for eva in evas if beats(roll.value, eva) and not misses]
    verdicts = (f"{'hits' if eva in beaten else 'misses'} Eva {eva}" for eva in evas)
    table.note(f"It {', '.join(verdicts)}" if evas else "")
    if misses or (evas and not beaten):
        table.announce(f"{roll.text} to hit, which misses")
        return False
    damage = (
        f", {_roll_damage(table, attacker, attack)} {attack.kind}" if attack.deals_damage else ""
    )
    table.announce(f"{roll.text} to hit{damage}")
    for _ in range(len(beaten) or 1):
        reactions.fire(fight, table, attacker, "hits")
    return True


def suffer(
    fight: ArenaFight,
    table: Table,
    target: Duelist,
    attacker: Duelist | None,
    rolled: int | None,
    element: Element,
    edge: Edge,
) -> None:
    """Apply a hit with any damage that was rolled for it, and fire the Reactions to it."""
    falls = rolled is not None and harm.deal_damage(
        fight, table, target, rolled, element, edge, attacker
    )
    reactions.fire(fight, table, target, "hit", attacker)
    if falls:
        reactions.fire(fight, table, target, "critical", attacker)
    for ally in [c for c in fight.combatants if c.side == target.side and c is not target]:
        if ally is not attacker:
            reactions.fire(fight, table, ally, "ally_hit", attacker)


def _hit_roll(table: Table, attacker: Duelist, attack: Attack, detail: str) -> Value:
    title = f"{attacker.name} rolls to hit"
    face = table.roll(PlainRoll(attacker, "hit_roll", "hit roll", 100, title=title, detail=detail))
    return Value("", [Source("on the d100", face), *(s for s in attack.hit.sources if s.amount)])


def _in_words(roll: Value) -> str:
    return roll.explanation + (f" = {roll.text}" if roll.sources[1:] else "")


def _roll_damage(table: Table, attacker: Duelist, attack: Attack) -> int:
    title = f"{attacker.name} rolls damage"
    face = table.roll(PlainRoll(attacker, "damage", "damage", attack.die, title=title))
    total = face + attack.bonus
    table.note(f"Damage: 1d{attack.die} ({face}) {signed(attack.bonus)} = {total}")
    return total


def _roll_to_hit(
    table: Table, attacker: Duelist, attack: Attack, targets: list[Duelist]
) -> list[Duelist]:
    """Return the targets whose Eva the roll is above."""
    evas = [(target, target.value("eva").value) for target in targets]
    listed = ", ".join(f"{target.name} {eva}" for target, eva in evas)
    roll = _hit_roll(table, attacker, attack, f"Above Eva: {listed}.")
    hit = [target for target, eva in evas if beats(roll.value, eva)]
    outcome = f"hits {', '.join(target.name for target in hit)}" if hit else "misses"
    text = _in_words(roll)
    table.note(f"{text} against Eva ({listed}): {outcome}", *targets, public=f"{text}: {outcome}")
    table.remark(f"= {roll.text}")
    for target, eva in evas:
        table.remark("Hit" if beats(roll.value, eva) else "Miss", f"Eva {eva}", of=target)
    return hit


@dataclass
class _Interposing(Opportunity):
    """Anyone who can act, and has no part in the attack yet, may take a target's place."""

    id = "interpose"
    fight: ArenaFight
    attacker: Duelist
    targets: Sequence[Duelist]
    taken: dict[str, Duelist]  # the interposers so far, by their targets' ids

    def offers(self) -> list[Offer]:
        everyone, involved = self.fight.combatants, (*self.targets, *self.taken.values())
        replaced = (each.summoner for each in everyone if each.bound)
        busy = {self.attacker.id, *replaced, *(each.id for each in involved)}
        able = [each for each in everyone if each.id not in busy and each.can_act and not each.fled]
        return [
            Offer(f"{c.id} {target.id}", f"{c.name} interposes for {target.name}", "In response")
            for target in self.targets
            if target.id not in self.taken
            for c in able
        ]


def _interposers(
    fight: ArenaFight, table: Table, attacker: Duelist, targets: Sequence[Duelist]
) -> dict[str, Duelist]:
    """Offer to interpose until nobody does, and return the interposers by their targets' ids."""
    taken: dict[str, Duelist] = {}
    while ids := table.offer(_Interposing(fight, attacker, targets, taken)):
        interposer, target = map(fight.combatant, ids.split())
        taken[target.id] = interposer
        table.note(f"{interposer.name} interposes for {target.name}, and is hit", interposer)
    return taken
