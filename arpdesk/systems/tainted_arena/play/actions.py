"""A turn: one Boosting ability, then one attack or Offensive ability."""

from collections.abc import Iterator, Sequence
from functools import partial

from arpdesk.engine.rules import Aim, Move, Plan
from arpdesk.engine.table import Offer, Table
from arpdesk.systems.tainted_arena.build.derive import attacks_of, derive
from arpdesk.systems.tainted_arena.content import Ability, Arm, Summon
from arpdesk.systems.tainted_arena.play import hitting
from arpdesk.systems.tainted_arena.play.hitting import FREE, Battle, Blow, Duelist
from arpdesk.toolkit.pool_combat import CombatStats, Deed

COUNTER = "counter "


def champion_of(fight: Battle, summoner: Duelist) -> Duelist | None:
    """The greater summon that has taken its place."""
    return next(
        (f for f in fight.combatants if f.summoner == summoner.id and f.bound and not f.fled), None
    )


def summon_stats(summoner: Duelist, id: str) -> CombatStats:
    who = summoner.stats.character
    stand_in = who.stand_in(who.entry(id, Summon))
    return CombatStats(stand_in, derive(stand_in))


def blows_of(actor: Duelist) -> dict[str, Blow]:
    arms = attacks_of(actor.stats.character)
    blows = {arm.id: Blow.of(actor, arm) for arm in arms}
    for ability in actor.stats.character.abilities:
        if ability.use == "offensive" and ability.damage is not None:
            blows[ability.id] = Blow.of(actor, arms[0], ability)
    return blows


def deeds(fight: Battle, actor: Duelist) -> Iterator[Deed]:
    who = actor.stats.character
    offensive = "The Offensive phase is over." * bool({"offensive", "release"} & set(actor.done))
    if FREE in actor.statuses:
        yield Deed(
            Move("rampage", "Attack at random", "Offensive", barred=offensive),
            partial(_rampage, fight),
        )
        return
    if champion := champion_of(fight, actor):
        offensive = f"{champion.name} has taken {actor.name}'s place."
    lines = {line.label: line.text for line in actor.stats.sheet.lines if line.section == "Attacks"}
    for arm in attacks_of(who):
        yield Deed(
            Move(arm.id, arm.name, "Offensive", lines[arm.name], "enemy", barred=offensive),
            partial(_strike, fight, arm),
        )
    boosting = "The Boosting phase is over." * bool(set(actor.done) - {"release"})
    phases = {"boosting": boosting, "offensive": offensive}  # why each is over, if it is
    for ability in {ability.id: ability for ability in who.abilities}.values():
        if ability.use in phases:
            barred = phases[ability.use] or _unable(actor, ability)
            yield Deed(_button(ability, barred), partial(_use, fight, ability))
    for ability in actor.kept_up:
        move = Move(f"stop {ability.id}", f"End {ability.name}", "free", "and its upkeep")
        yield Deed(move, partial(_stop, ability))
    for move in counters(fight, actor):
        yield Deed(move, partial(_counter_a_charge, fight))


def counters(fight: Battle, actor: Duelist) -> list[Move]:
    """A spell can be countered while it charges."""
    ability = _counterspell(actor)
    casters = (f for f in fight.combatants if f.charging and f is not actor) if ability else ()
    return [Move(COUNTER + f.id, f"Counter {f.name}'s spell", "Reaction") for f in casters]


def _button(ability: Ability, barred: str) -> Move:
    is_aimed = not ability.summons and (ability.heals or ability.damage is not None)
    aim: Aim = ability.aim if is_aimed else "self"
    words = ability.words
    return Move(ability.id, ability.name, ability.use.title(), words, aim, words, barred=barred)


def _unable(actor: Duelist, ability: Ability) -> str:
    if ability.sp > actor.left["sp"]:
        return f"That needs {ability.sp} SP."
    if ability.summons in actor.summoned:
        return "One greater summon of each kind comes to a fight."
    return f"{ability.name} is running already." * (ability.name in actor.statuses)


def stop(table: Table, actor: Duelist, boost: Ability) -> None:
    del actor.statuses[boost.name]
    table.note(lambda: f"{boost.name} ends", actor)


def _stop(boost: Ability, table: Table, plan: Plan[Duelist]) -> None:
    stop(table, plan.actor, boost)


def _strike(fight: Battle, arm: Arm, table: Table, plan: Plan[Duelist]) -> None:
    plan.actor.done["offensive"] = 1
    hitting.attack(fight, table, plan.actor, Blow.of(plan.actor, arm), plan.targets)


def _use(fight: Battle, ability: Ability, table: Table, plan: Plan[Duelist]) -> None:
    actor = plan.actor
    actor.done[ability.use] = 1
    actor.change(table, "sp", -ability.sp)
    if ability.spell and _is_countered(fight, table, actor):
        return
    if ability.charges:
        actor.charging, actor.charging_at = ability.id, tuple(target.id for target in plan.targets)
        table.note(lambda: "It charges until the next turn")
    else:
        _resolve(fight, table, actor, ability, plan.targets)
    hitting.check_bonds(fight, table)


def release(fight: Battle, table: Table, caster: Duelist, spell: Ability) -> None:
    """A charged spell takes the Offensive phase, and meets those of its targets who are left."""
    caster.done["release"] = 1
    targets = [f for f in map(fight.get, caster.charging_at) if f and not f.is_dead and not f.fled]
    table.head(lambda: f"{caster.name} releases {spell.name}", caster, *targets)
    _resolve(fight, table, caster, spell, targets)


def _resolve(
    fight: Battle, table: Table, actor: Duelist, ability: Ability, targets: Sequence[Duelist]
) -> None:
    if ability.use == "boosting" and ability.modifiers:
        actor.statuses[ability.name] = 0
    if ability.damage is not None and targets:
        blow = Blow.of(actor, attacks_of(actor.stats.character)[0], ability)
        hitting.attack(fight, table, actor, blow, targets)
    for target in targets:
        hitting.heal(table, target, ability.heals)
    if ability.summons:
        _summon(fight, table, actor, actor.stats.character.entry(ability.summons, Summon))


def _counterspell(who: Duelist) -> Ability | None:
    usable = (a for a in who.stats.character.abilities if a.counters and a.sp <= who.left["sp"])
    return next(usable, None) if who.can_act and not who.fled else None


def _counter(fight: Battle, table: Table, who: Duelist) -> None:
    if ability := _counterspell(who):
        table.note(lambda: f"{who.name} counters it with {ability.name}, and it does nothing", who)
        who.change(table, "sp", -ability.sp)
    hitting.check_bonds(fight, table)  # either may have spent its last SP


def _is_countered(fight: Battle, table: Table, caster: Duelist) -> bool:
    def offers() -> list[Offer]:
        able = (f for f in fight.combatants if f.side != caster.side and _counterspell(f))
        return [Offer(who.id, f"{who.name} counters it") for who in able]

    if id := table.offer("counter", offers):
        _counter(fight, table, fight.combatant(id))
    return bool(id)


def _counter_a_charge(fight: Battle, table: Table, plan: Plan[Duelist]) -> None:
    fight.combatant(plan.move.removeprefix(COUNTER)).charging = ""
    _counter(fight, table, plan.actor)


def _summon(fight: Battle, table: Table, summoner: Duelist, entry: Summon) -> None:
    """It acts straight after its summoner."""
    stats = summon_stats(summoner, entry.id)
    fight.joined += 1
    earlier = sum(f.summoner == summoner.id and f.summon == entry.id for f in fight.combatants)
    summon = Duelist(
        id=f"c{fight.joined}",
        joined=fight.joined,
        name=f"{summoner.name}'s {entry.name}" + f" {earlier + 1}" * bool(earlier),
        cast=summoner.cast,
        side=summoner.side,
        hidden=summoner.hidden,
        habits=dict(summoner.habits),
        stats=stats,
        left={id: pool.max for id, pool in stats.sheet.pools.items()},
        summon=entry.id,
        summoner=summoner.id,
        bound=entry.greater,
    )
    summoner.summoned += (entry.id,) * entry.greater
    place = next((n + 1 for n, other in enumerate(fight.combatants) if other is summoner), 0)
    fight.combatants.insert(place, summon)
    table.note(lambda: f"{summon.name} appears", summon)


def _rampage(fight: Battle, table: Table, plan: Plan[Duelist]) -> None:
    summon = plan.actor
    summon.done["offensive"] = 1
    others = [f for f in fight.combatants if f is not summon and not f.is_dead and not f.fled]
    blows = list(blows_of(summon).items())
    if others:
        id, blow = blows[table.die(summon, "ability", len(blows), None) - 1]
        if getattr(summon.stats.character.content.get(id), "aim", "") != "enemies":
            others = [others[table.die(summon, "victim", len(others), None) - 1]]
        table.note(
            lambda: f"It picks {id.replace('-', ' ')}, on {', '.join(f.name for f in others)}",
            *others,
        )
        hitting.attack(fight, table, summon, blow, others)
