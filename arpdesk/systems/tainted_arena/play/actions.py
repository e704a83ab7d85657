"""What a combatant can do in a turn: a Boosting ability, then an attack or Offensive ability."""

from collections.abc import Iterator, Sequence
from functools import partial

from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.prompts import Offer, PlainOffers, PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.derive import attacks_of, derive
from arpdesk.systems.tainted_arena.content import BARE_HANDS, Ability, Arm, Summon
from arpdesk.systems.tainted_arena.play import hitting
from arpdesk.systems.tainted_arena.play.combatant import FREE, ArenaFight, Duelist
from arpdesk.systems.tainted_arena.play.hitting import Attack
from arpdesk.systems.tainted_arena.rules import POOLS
from arpdesk.toolkit.ledger import ListedSheet
from arpdesk.toolkit.pool_combat import SheetStats

RAMPAGE = "rampage"


def greater_summon_of(fight: ArenaFight, summoner: Duelist) -> Duelist | None:
    """Return the greater summon that has taken the summoner's place, if one has."""
    bound = (each for each in fight.combatants if each.bound and not each.fled)
    return next((each for each in bound if each.summoner == summoner.id), None)


def summon_stats(summoner: Duelist, id: str) -> SheetStats[Gladiator, ListedSheet]:
    """Return the stand-in character and the sheet of one of this combatant's summons."""
    who = summoner.stats.character
    stand_in = who.stand_in(who.entry(id, Summon))
    return SheetStats(stand_in, derive(stand_in))


def attacks_by_id(actor: Duelist) -> dict[str, Attack]:
    """Return the attack of each weapon, and of each Offensive ability that deals damage."""
    arms = attacks_of(actor.stats.character)
    attacks = {arm.id: Attack.of(actor, arm) for arm in arms}
    for ability in actor.stats.character.abilities:
        if ability.use == "offensive" and ability.damage is not None:
            attacks[ability.id] = Attack.of(actor, arms[0], ability)
    return attacks


def list_actions(fight: ArenaFight, actor: Duelist) -> Iterator[Action[Duelist]]:
    who, done = actor.stats.character, actor.done.keys()
    # These two say why each phase is over, or are empty while it is not.
    boosting = "The Boosting phase is over." if done - {"release"} else ""
    offensive = "The Offensive phase is over." if done & {"offensive", "release"} else ""
    if FREE in actor.statuses:
        perform = partial(_rampage, fight)
        yield Action(RAMPAGE, "Attack at random", "Offensive", perform=perform, barred=offensive)
        return
    if summon := greater_summon_of(fight, actor):
        offensive = f"{summon.name} has taken {actor.name}'s place."
    # The sheet's lines begin with one for each of these attacks.
    for arm, line in zip(attacks_of(who), actor.stats.sheet.lines, strict=False):
        perform = partial(_strike, fight, arm)
        yield Action(
            arm.id, arm.name, "Offensive", line.text, "enemy", perform=perform, barred=offensive
        )
    phases = {"boosting": boosting, "offensive": offensive}
    for ability in {ability.id: ability for ability in who.abilities}.values():
        if ability.use in phases:
            yield _ability_action(fight, ability, phases[ability.use] or _barred(actor, ability))
    for boost in actor.kept_up:
        name, perform = f"End {boost.name}", partial(_stop, boost)
        yield Action(f"stop {boost.id}", name, "free", "and its upkeep", perform=perform)
    yield from counters(fight, actor)


def counters(fight: ArenaFight, actor: Duelist) -> Iterator[Action[Duelist]]:
    """Yield an action for each charging spell that the actor can counter."""
    for caster in fight.combatants:
        if caster.charging and caster is not actor and _counterspell(actor):
            name, perform = (
                f"Counter {caster.name}'s spell",
                partial(_counter_charge, fight, caster),
            )
            yield Action(f"counter {caster.id}", name, "Reaction", perform=perform)


def _ability_action(fight: ArenaFight, ability: Ability, barred: str) -> Action[Duelist]:
    is_aimed = not ability.summons and (ability.heals or ability.damage is not None)
    aim: Aim = ability.aim if is_aimed else "self"
    cost, words, perform = ability.use.title(), ability.words, partial(_use, fight, ability)
    return Action(ability.id, ability.name, cost, words, aim, words, perform=perform, barred=barred)


def _barred(actor: Duelist, ability: Ability) -> str:
    """Return why the actor cannot use an ability even in its phase, or "" if it can."""
    if ability.sp > actor.left["sp"]:
        return f"That needs {ability.sp} SP."
    if ability.summons in actor.summoned:
        return "One greater summon of each kind comes to a fight."
    return f"{ability.name} is running already." if ability.boost_id in actor.statuses else ""


def end_boost(table: Table, actor: Duelist, boost: Ability) -> None:
    del actor.statuses[boost.boost_id]
    table.note(f"{boost.name} ends", actor)


def _stop(boost: Ability, table: Table, plan: Plan[Duelist]) -> None:
    end_boost(table, plan.actor, boost)


def _strike(fight: ArenaFight, arm: Arm, table: Table, plan: Plan[Duelist]) -> None:
    plan.actor.done["offensive"] = 1
    hitting.make_attack(fight, table, plan.actor, Attack.of(plan.actor, arm), plan.targets)


def _use(fight: ArenaFight, ability: Ability, table: Table, plan: Plan[Duelist]) -> None:
    """Pay for an ability. It then takes effect, unless it is countered or has to charge."""
    actor = plan.actor
    actor.done[ability.use] = 1
    actor.change(table, "sp", -ability.sp)
    if ability.spell and _is_countered(fight, table, actor):
        return
    if ability.charges:
        actor.charging, actor.charging_at = ability.id, tuple(target.id for target in plan.targets)
        table.note("It charges until the next turn")
    else:
        _resolve(fight, table, actor, ability, plan.targets)
    hitting.check_summons(fight, table)


def release(fight: ArenaFight, table: Table, caster: Duelist, spell: Ability) -> None:
    """Release a charged spell on the targets that are left. This takes the Offensive phase."""
    caster.done["release"] = 1
    targets = [c for c in map(fight.get, caster.charging_at) if c and not c.is_dead and not c.fled]
    table.heading(f"{caster.name} releases {spell.name}", caster, *targets)
    _resolve(fight, table, caster, spell, targets)


def _resolve(
    fight: ArenaFight, table: Table, actor: Duelist, ability: Ability, targets: Sequence[Duelist]
) -> None:
    """Apply the effects of an ability that has been paid for."""
    if ability.use == "boosting" and ability.modifiers:
        actor.statuses[ability.boost_id] = 0
    if ability.damage is not None and targets:
        attack = Attack.of(actor, attacks_of(actor.stats.character)[0], ability)
        hitting.make_attack(fight, table, actor, attack, targets)
    for target in table.each(targets):
        hitting.heal(table, target, ability.heals)
    if ability.summons:
        _summon(fight, table, actor, actor.stats.character.entry(ability.summons, Summon))


def _counterspell(who: Duelist) -> Ability | None:
    """Return the Reaction with which this combatant could counter a spell now, if any."""
    usable = (a for a in who.stats.character.abilities if a.counters and a.sp <= who.left["sp"])
    return next(usable, None) if who.can_act and not who.fled else None


def _counter(fight: ArenaFight, table: Table, who: Duelist) -> None:
    """Have a combatant pay for countering a spell."""
    if ability := _counterspell(who):
        table.note(f"{who.name} counters it with {ability.name}, and it does nothing", who)
        who.change(table, "sp", -ability.sp)
    hitting.check_summons(fight, table)  # either may have spent its last SP


def _is_countered(fight: ArenaFight, table: Table, caster: Duelist) -> bool:
    """Offer the other side a counter to a spell, and return whether anyone took it."""
    able = (each for each in fight.combatants if each.side != caster.side and _counterspell(each))
    offers = [Offer(who.id, f"{who.name} counters it") for who in able]
    if id := table.offer(PlainOffers("counter", offers)):
        _counter(fight, table, fight.combatant(id))
    return bool(id)


def _counter_charge(fight: ArenaFight, caster: Duelist, table: Table, plan: Plan[Duelist]) -> None:
    caster.charging = ""
    _counter(fight, table, plan.actor)


def _summon(fight: ArenaFight, table: Table, summoner: Duelist, entry: Summon) -> None:
    """Add a summon to the fight, where it acts straight after its summoner."""
    stats = summon_stats(summoner, entry.id)
    fight.joined += 1
    earlier = sum(c.summoner == summoner.id and c.summon == entry.id for c in fight.combatants)
    summon = Duelist(
        id=f"c{fight.joined}",
        joined=fight.joined,
        name=f"{summoner.name}'s {entry.name}" + (f" {earlier + 1}" if earlier else ""),
        source_key=summoner.source_key,
        side=summoner.side,
        hidden=summoner.hidden,
        standing_answers=dict(summoner.standing_answers),
        stats=stats,
        left={id: stats.sheet.pools[id].max for id in POOLS},
        summon=entry.id,
        summoner=summoner.id,
        bound=entry.greater,
    )
    summoner.summoned += (entry.id,) if entry.greater else ()
    place = next((n + 1 for n, other in enumerate(fight.combatants) if other is summoner), 0)
    fight.combatants.insert(place, summon)
    table.note(f"{summon.name} appears", summon)


def _rampage(fight: ArenaFight, table: Table, plan: Plan[Duelist]) -> None:
    """Have a summon that has broken free make a random attack on anyone at random."""

    def any_of(id: str, count: int) -> int:
        return table.roll(PlainRoll(summon, id, id, count, is_automatic=True)) - 1

    summon = plan.actor
    summon.done["offensive"] = 1
    if targets := [c for c in fight.combatants if c is not summon and not (c.is_dead or c.fled)]:
        attacks = list(attacks_by_id(summon).items())
        id, attack = attacks[any_of("ability", len(attacks))]
        entry = summon.stats.character.content.get(id, BARE_HANDS)
        if not (isinstance(entry, Ability) and entry.aim == "enemies"):
            targets = [targets[any_of("victim", len(targets))]]
        table.note(f"It picks {entry.name}, on {', '.join(c.name for c in targets)}", *targets)
        hitting.make_attack(fight, table, summon, attack, targets)
