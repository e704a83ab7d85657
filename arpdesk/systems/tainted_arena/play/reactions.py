"""Reactions: those that a trigger fires, and countering a spell."""

from arpdesk.engine.prompts import Choice, Offer, PlainOffers, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.content import Ability, Trigger
from arpdesk.systems.tainted_arena.play import conditions, harm, summons
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import damage_name

REACTION, COUNTERSPELL = "reaction", "counterspell"  # the ids of the two standing answers


def pay(table: Table, who: Duelist, ability: Ability) -> None:
    who.change(table, "sp", -ability.sp)
    who.spent += (ability.id,) if ability.once and ability.id not in who.spent else ()


def fire(
    fight: ArenaFight, table: Table, who: Duelist, trigger: Trigger, other: Duelist | None = None
) -> None:
    """Fire a combatant's Reactions to a trigger. What they do fires none in turn.

    `other` attacked, or was attacked. It is None if that one is not in the program.
    """
    for ability in who.abilities.values():
        if ability.use == "reaction" and ability.trigger == trigger and not ability.counters:
            is_able = not who.is_dead if trigger == "critical" else who.can_act
            if (
                is_able
                and not (who.fled or who.objection_to(ability))
                and _wants(table, who, ability)
            ):
                _react(fight, table, who, ability, other)


def _wants(table: Table, who: Duelist, ability: Ability) -> bool:
    """A Reaction that costs nothing fires by itself, and any other is its bearer's choice."""
    if not ability.sp or (standing := who.standing_answers.get(REACTION)) == "always":
        return True
    if standing == "never":
        return False
    question = Question(
        f"Does {who.name} react with {ability.name}?",
        f"{ability.words} {who.name} has {who.left['sp']} SP.",
        [Choice(1, f"React for {ability.sp} SP")],
        Choice(0, "Do not react"),
        {"always": 1, "never": 0},
    )
    return bool(table.ask(PlainPrompt(who, REACTION, "Reaction", question)))


def _react(
    fight: ArenaFight, table: Table, who: Duelist, ability: Ability, other: Duelist | None
) -> None:
    table.note(f"{who.name} reacts: {ability.name}", who)
    table.count_use(who, ability.name)
    pay(table, who, ability)
    harm.heal(table, who, ability.heals)
    is_aimed = ability.trigger != "turn" and not (other and other.is_dead)
    if ability.runs and (is_aimed or not ability.runs_on_target):
        conditions.start(table, ability, who, other if ability.runs_on_target else who)
    if ability.damage and is_aimed and other:
        harm.deal_damage(fight, table, other, ability.damage, ability.element, "blunt", who)
    elif ability.damage and is_aimed:
        table.announce(
            f"{ability.name} deals {ability.damage} {damage_name('blunt', ability.element)}"
        )
    summons.check_hold(fight, table)  # it may have spent its last SP


def counterspell(who: Duelist) -> Ability | None:
    """Return the Reaction with which this combatant could counter a spell now, if any."""
    usable = (a for a in who.abilities.values() if a.counters and not who.objection_to(a))
    return next(usable, None) if who.can_act and not who.fled else None


def counter(fight: ArenaFight, table: Table, who: Duelist, ability: Ability | None) -> None:
    """Have a combatant pay for countering a spell."""
    if ability:
        table.note(f"{who.name} counters it with {ability.name}, and it does nothing", who)
        table.count_use(who, ability.name)
        pay(table, who, ability)
    summons.check_hold(fight, table)  # either may have spent its last SP


def is_countered(fight: ArenaFight, table: Table, caster: Duelist) -> bool:
    """Offer the other side a counter to a spell, and return whether anyone took it."""
    able = [each for each in fight.combatants if each.side != caster.side and counterspell(each)]
    wishes = [(who, who.standing_answers.get(COUNTERSPELL)) for who in able]
    offers = [Offer(c.id, f"{c.name} counters it", owner=c.id) for c, w in wishes if w != "never"]
    eager = (who.id for who, wish in wishes if wish == "always")
    if id := next(eager, None) or table.offer(PlainOffers("counter", offers)):
        counter(fight, table, who := fight.combatant(id), counterspell(who))
    return bool(id)
