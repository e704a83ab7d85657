"""Paying for an ability and using it, on one's own turn or as an Instant."""

from collections.abc import Sequence

from arpdesk.core.records import record
from arpdesk.engine import targeting
from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL, Aim
from arpdesk.engine.prompts import Choice, Offer, Opportunity, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import AbilityUsed
from arpdesk.systems.arpijia.play.hitting import Cause
from arpdesk.systems.arpijia.play.resolving import fire, resolve
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.strike import Strike


@record
class Instants(Opportunity):
    """Anyone may use an Instant now. A tactic does so only against an attack that has hit."""

    id = "instant"
    fight: ArpijiaFight
    involved: Sequence[Creature]  # the actor, and then its targets
    hit: Strike | None
    reactor: Creature | None = None  # the target of that hit

    def offers(self) -> list[Offer]:
        return [
            Offer(
                f"{creature.id} {technique.id}",
                f"{creature.name}: {technique.ability.name} · {technique.ap} AP",
                "" if any(creature is other for other in self.involved[1:]) else "In response",
                creature.stats.words(technique.ability),
                owner=creature.id,
            )
            for creature in self.fight.combatants
            for technique in creature.stats.instants
            if is_possible(self.fight, creature, technique, self.involved)
        ]


def price(actor: Creature, technique: Technique) -> int:
    """Return the AP that it costs now. Each further attack in a turn costs double."""
    is_repeated = actor.attacks and technique.is_attack
    return rules.doubled_cost(technique.ap, actor.attacks) if is_repeated else technique.ap


def unable(fight: ArpijiaFight, actor: Creature, ap: int, any_turn: bool = False) -> str:
    """Return why the actor cannot spend this many AP now, or "" if it can."""
    if not (actor.can_react if any_turn else actor.can_act):
        return f"{actor.name} cannot act."
    if not any_turn and actor.id != fight.active_id:
        return f"It is not {actor.name}'s turn."
    return too_dear(actor, ap) if ap > actor.ap else ""


def too_dear(actor: Creature, ap: int) -> str:
    return f"That needs {ap} AP, and {actor.name} has {actor.ap}."


def barred(fight: ArpijiaFight, actor: Creature, technique: Technique) -> str:
    """Return why the actor cannot use this now, or "" if it can."""
    ability = technique.ability
    if ability.id in actor.used:
        return f"{ability.name} is once a {ability.limit}."
    if ability.gear and ability.gear not in actor.stats.gear_states:
        return f"{ability.name} can be used only {actor.stats.words.while_using(ability.gear)}."
    if ability.willpower > actor.willpower:
        return f"That needs {ability.willpower} Willpower."
    return unable(fight, actor, price(actor, technique), ability.use == "instant")


def is_possible(
    fight: ArpijiaFight, actor: Creature, instant: Technique, involved: Sequence[Creature] = ()
) -> bool:
    return not barred(fight, actor, instant) and bool(
        legal_targets(fight, actor, instant, involved)
    )


def target_objection(aim: Aim, target: Creature) -> str:
    """The Dying can be hit and healed. One who is out can only be healed, and the dead neither."""
    if aim != "self" and target.body.life == "dead":
        return f"{target.name} is dead."
    is_out = aim in AT_ENEMIES and target.body.life == "out"
    return f"{target.name} is out of the fight." if is_out else ""


def legal_targets(
    fight: ArpijiaFight, actor: Creature, technique: Technique, involved: Sequence[Creature] = ()
) -> list[Creature]:
    """Return whom it can be used on. Against an attack from the table, that is the attacker."""
    from arpdesk.systems.arpijia.play.combat import RULES

    if technique.ability.target in AT_ENEMIES and involved and involved[0].is_stand_in:
        return [involved[0]] if involved[0].side != actor.side else []
    return targeting.legal_targets(RULES, fight, actor, technique.id, technique.ability.target)


def pay(
    table: Table, actor: Creature, technique: Technique, targets: Sequence[Creature], extra_ap: int
) -> None:
    """Pay as much of the cost as the actor can, and count the use towards its limit."""
    ability, ap = technique.ability, price(actor, technique)
    table.emit(AbilityUsed, actor, technique, targets, ap, extra_ap)
    table.count_use(actor, ability.name)
    actor.ap = left if (left := actor.ap - ap - extra_ap) > 0 else 0
    actor.attacks += technique.is_attack
    if ability.willpower:
        actor.willpower = max(0, actor.willpower - ability.willpower)
    if ability.limit:
        actor.used[ability.id] = ability.limit


def use_ability(
    fight: ArpijiaFight,
    table: Table,
    actor: Creature,
    technique: Technique,
    targets: Sequence[Creature],
) -> None:
    pay(table, actor, technique, targets, 0)
    respond(fight, table, (actor, *targets))
    cause = Cause.of(technique.ability.name, actor)
    for target in table.each(targets):
        was_up = target.is_up
        resolve(fight, table, cause, technique.ability.effects, target)
        credit_drop(fight, table, actor, target, was_up)


def credit_drop(
    fight: ArpijiaFight, table: Table, actor: Creature, target: Creature, was_up: bool
) -> None:
    """Fire the actor's triggers for dropping an enemy, if it has just done so."""
    if was_up and target.body.life != "up" and target.side != actor.side:
        fire(fight, table, actor, "dropped", target)


def respond(
    fight: ArpijiaFight, table: Table, involved: Sequence[Creature], hit: Strike | None = None
) -> None:
    """Let anyone cut in with an Instant, and others into that. The latest resolves first."""
    while taken := table.offer(Instants(fight, involved, hit, hit.target if hit else None)):
        id, _, instant = taken.partition(" ")
        actor = fight.combatant(id)
        technique = actor.stats.techniques[instant]
        targets = pick_targets(fight, table, actor, technique, involved)
        use_ability(fight, table, actor, technique, targets)
        table.heading("Then:", *involved)


def pick_targets(
    fight: ArpijiaFight,
    table: Table,
    actor: Creature,
    instant: Technique,
    involved: Sequence[Creature] = (),
) -> list[Creature]:
    """Ask whom an Instant is for, with those who are involved listed first."""
    legal = legal_targets(fight, actor, instant, involved)
    if instant.ability.target in AT_SEVERAL or len(legal) < 2:
        return legal
    legal.sort(key=lambda creature: not any(creature is other for other in involved))
    title = f"On whom does {actor.name} use {instant.ability.name}?"
    question = Question(title, choices=[Choice(creature.id, creature.name) for creature in legal])
    return [fight.combatant(table.ask(PlainPrompt(actor, "target", "target", question)))]
