"""Paying for an ability and using it, on one's own turn or as an Instant."""

from collections.abc import Sequence
from functools import partial

from arpdesk.engine.table import Choice, Offer, Question, Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.hitting import Cause
from arpdesk.systems.arpijia.play.resolving import fire, resolve
from arpdesk.systems.arpijia.play.stats import Technique


def price(actor: Creature, technique: Technique) -> int:
    is_repeated = actor.attacks and technique.is_attack
    return rules.doubled_cost(technique.ap, actor.attacks) if is_repeated else technique.ap


def unable(fight: Battle, actor: Creature, ap: int, any_turn: bool = False) -> str:
    """Why the actor cannot spend this now, if it cannot."""
    if not (actor.can_react if any_turn else actor.can_act):
        return f"{actor.name} cannot act."
    if not any_turn and actor.id != fight.active_id:
        return f"It is not {actor.name}'s turn."
    return f"That needs {ap} AP, and {actor.name} has {actor.ap}." if ap > actor.ap else ""


def barred(fight: Battle, actor: Creature, technique: Technique, extra_ap: int = 0) -> str:
    ability = technique.ability
    if ability.id in actor.used:
        return f"{ability.name} is once a {ability.limit}."
    if ability.willpower > actor.willpower:
        return f"That needs {ability.willpower} Willpower."
    return unable(fight, actor, price(actor, technique) + extra_ap, ability.use == "instant")


def declare(
    table: Table, actor: Creature, technique: Technique, targets: Sequence[Creature], extra_ap: int
) -> None:
    """Pay, as far as the actor can, and say what is being done."""
    ability, ap = technique.ability, price(actor, technique)
    if table.is_watched:
        table.head(partial(_headline, actor, technique, targets, extra_ap), actor, *targets)
        table.note(partial(_for_the_gm, actor, technique), private=actor.side == "foes")
    actor.ap = max(0, actor.ap - ap - extra_ap)
    actor.attacks += technique.is_attack
    if ability.willpower:
        actor.willpower = max(0, actor.willpower - ability.willpower)
    if ability.limit:
        actor.used[ability.id] = ability.limit


def _headline(
    actor: Creature, technique: Technique, targets: Sequence[Creature], extra_ap: int
) -> str:
    ability, ap = technique.ability, price(actor, technique)
    others = ", ".join(target.name for target in targets if target is not actor)
    stack = f" + {extra_ap} stacked" if extra_ap else ""
    willpower = f", {ability.willpower} Willpower" if ability.willpower else ""
    aimed = f" {'at' if technique.is_attack else 'on'} {others}" if others else ""
    return f"{actor.name}: {ability.name}{aimed} · {ap} AP{stack}{willpower}"


def _for_the_gm(actor: Creature, technique: Technique) -> str:
    reminders = [t for t in actor.stats.sheet.traits if technique.ability.id in t.gm_with]
    texts = [technique.ability.gm, *(f"{trait.name}: {trait.gm}" for trait in reminders)]
    return f"For the GM: {' '.join(filter(None, texts))}" if any(texts) else ""


def use_ability(
    fight: Battle, table: Table, actor: Creature, technique: Technique, targets: Sequence[Creature]
) -> None:
    declare(table, actor, technique, targets, 0)
    respond(fight, table, (actor, *targets))
    cause = Cause.of(technique.ability.name, actor)
    for target in targets:
        was_up = target.is_up
        resolve(fight, table, cause, technique.ability.effects, target)
        credit_drop(fight, table, actor, target, was_up)


def credit_drop(
    fight: Battle, table: Table, actor: Creature, target: Creature, was_up: bool
) -> None:
    if was_up and target.body.life != "up" and target.side != actor.side:
        fire(fight, table, actor, "dropped", target)


def respond(fight: Battle, table: Table, involved: Sequence[Creature], hit: object = None) -> bool:
    """Anyone may cut in here with an Instant, and others into that: the latest resolves first."""
    victim, anyone_did = involved[-1] if hit else None, False
    while taken := table.offer("instant", lambda: _instants(fight, involved), victim, hit):
        anyone_did = True
        id, _, instant = taken.partition(" ")
        actor = fight.combatant(id)
        technique = actor.stats.techniques[instant]
        use_ability(fight, table, actor, technique, aim(fight, table, actor, technique, involved))
        table.head(lambda: "Then:", *involved)
    return anyone_did


def _instants(fight: Battle, involved: Sequence[Creature]) -> list[Offer]:
    return [
        Offer(
            f"{creature.id} {technique.id}",
            f"{creature.name}: {technique.ability.name} · {technique.ap} AP",
            "" if any(creature is other for other in involved[1:]) else "In response",
            creature.stats.words(technique.ability),
        )
        for creature in fight.combatants
        for technique in creature.stats.instants
        if is_possible(fight, creature, technique)
    ]


def is_possible(fight: Battle, actor: Creature, instant: Technique) -> bool:
    return not barred(fight, actor, instant) and bool(_candidates(fight, actor, instant))


def _candidates(fight: Battle, actor: Creature, technique: Technique) -> list[Creature]:
    if (target := technique.ability.target) == "self":
        return [actor]
    friendly = target in ("ally", "allies")
    present = (c for c in fight.combatants if not c.fled and (c.is_up or c.body.life == "dying"))
    return [creature for creature in present if (creature.side == actor.side) == friendly]


def aim(
    fight: Battle, table: Table, actor: Creature, technique: Technique, involved: Sequence[Creature]
) -> list[Creature]:
    candidates = _candidates(fight, actor, technique)
    if technique.ability.target not in ("ally", "enemy") or not candidates:
        return candidates
    candidates.sort(key=lambda creature: not any(creature is other for other in involved))
    title = f"On whom does {actor.name} use {technique.ability.name}?"
    choices = [Choice(creature.id, creature.name) for creature in candidates]
    id = table.choose(actor, "target", lambda: Question(title, choices=choices), candidates)
    return [creature for creature in candidates if creature.id == id]
