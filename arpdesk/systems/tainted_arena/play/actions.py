"""What a combatant can do in a turn: a Boosting ability, then an attack or Offensive ability."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from arpdesk.core.text import signed
from arpdesk.engine.actions import AT_ENEMIES, Action, Aim, Circumstance, Plan
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.build.attacks import Attack
from arpdesk.systems.tainted_arena.content import Ability, Item, Summon
from arpdesk.systems.tainted_arena.play import conditions, harm, hitting, reactions, summons
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import FREE

RAMPAGE = "rampage"
STOP, USE = "stop ", "use "  # these start the ids of ending a boost, and of using an item
BOOSTING, OFFENSIVE, REACTION = "Boosting", "Offensive", "Reaction"  # the costs of actions
TARGETS_EVA = {"eva": Circumstance("Their Eva (0 if unknown)", range(1000))}


def phases_over(fight: ArenaFight, actor: Duelist) -> dict[str, str]:
    """Return why each phase of the actor's turn is over, or "" for one that is not."""
    done = actor.done.keys()
    offensive = "The Offensive phase is over." if done & {"offensive", "release"} else ""
    if summon := summons.greater_summon_of(fight, actor):
        offensive = f"{summon.name} has taken {actor.name}'s place."
    return {
        BOOSTING: "The Boosting phase is over." if done & {"boosting", "offensive"} else "",
        OFFENSIVE: offensive,
    }


def list_actions(fight: ArenaFight, actor: Duelist) -> Iterator[Action[Duelist]]:
    over = phases_over(fight, actor)
    if FREE in actor.statuses:
        perform = partial(_rampage, fight)
        yield Action(
            RAMPAGE, "Attack at random", OFFENSIVE, perform=perform, barred=over[OFFENSIVE]
        )
        return
    for id in (id for id in actor.stats.sheet.attacks if id not in actor.abilities):
        yield _arm_action(fight, actor, id, over[OFFENSIVE])
    for ability in actor.abilities.values():
        if (phase := ability.use.title()) in over:
            yield _ability_action(fight, actor, ability, over[phase])
    for boost in actor.kept_up:
        name, perform = f"End {boost.name}", partial(_stop, boost)
        yield Action(STOP + boost.id, name, "free", "and its upkeep", perform=perform)
    yield from counters(fight, actor)
    yield from _item_actions(actor, over[OFFENSIVE])


def counters(fight: ArenaFight, actor: Duelist) -> Iterator[Action[Duelist]]:
    """Yield an action for each charging spell that it can counter. A lone sheet sees no spells."""
    for ability in actor.abilities.values() if fight.is_solo else ():
        if ability.counters:
            note, perform = f"{ability.sp} SP, counters a spell", partial(_counter, fight, None)
            barred = actor.objection_to(ability)
            yield Action(ability.id, ability.name, REACTION, note, perform=perform, barred=barred)
    for caster in () if fight.is_solo else fight.combatants:
        if caster.charging and caster is not actor and reactions.counterspell(actor):
            name, perform = f"Counter {caster.name}'s spell", partial(_counter, fight, caster)
            yield Action(f"counter {caster.id}", name, REACTION, perform=perform)


def _note(attack: Attack) -> list[str]:
    damage = f"{attack.dice} {attack.kind}" if attack.deals_damage else ""
    return [damage, f"{signed(attack.hit.value)} to hit" if attack.hit.value else ""]


def _arm_action(fight: ArenaFight, actor: Duelist, id: str, barred: str) -> Action[Duelist]:
    attack = actor.attack(id)
    assert attack
    return Action(
        *(
            id,
            attack.name,
            OFFENSIVE,
            ", ".join(filter(None, _note(attack))),
            "enemy",
            f"{attack.text}.",
        ),
        perform=partial(_strike, fight, attack),
        barred=barred,
        circumstances=TARGETS_EVA if fight.is_solo else {},
    )


def _ability_action(
    fight: ArenaFight, actor: Duelist, ability: Ability, over: str
) -> Action[Duelist]:
    attack = actor.attack(ability.id)
    is_aimed = not ability.summons and (ability.heals or attack or ability.runs_on_target)
    aim: Aim = ability.aim if is_aimed else "self"
    parts = [*(_note(attack) if attack else ()), *ability.outcome()]
    note = ", ".join(filter(None, [*ability.price(), *parts])) or ability.text
    return Action(
        *(
            ability.id,
            ability.name,
            ability.use.title(),
            note,
            aim,
            f"{ability.words} {ability.text}",
        ),
        perform=partial(_use, fight, ability),
        barred=over or _barred(fight, actor, ability),
        circumstances=TARGETS_EVA if fight.is_solo and attack else {},
    )


def _barred(fight: ArenaFight, actor: Duelist, ability: Ability) -> str:
    """Return why the actor cannot use an ability even in its phase, or "" if it can."""
    if ability.summons and (objection := summons.objection(fight, actor, ability.summons)):
        return objection
    is_steady = ability.use == "boosting" and not (ability.turns or ability.runs_on_target)
    if is_steady and ability.boost_id in actor.statuses:
        return f"{ability.name} is running already."
    return actor.objection_to(ability)


def _item_actions(actor: Duelist, barred: str) -> Iterator[Action[Duelist]]:
    for pile, item in actor.stats.character.owned(Item):
        if item.is_usable and (left := pile.count - actor.consumed.get(pile.id, 0)) > 0:
            yield Action(
                *(USE + pile.id, item.name, OFFENSIVE, f"{item.words} {left} left", "ally"),
                perform=partial(_use_item, pile.id, item),
                barred=barred,
                usually_self=True,
                is_routine=False,
                is_free_on_a_sheet=True,
            )


def _stop(boost: Ability, table: Table, plan: Plan[Duelist]) -> None:
    conditions.end(table, plan.actor, boost.boost_id)


def _use_item(id: str, item: Item, table: Table, plan: Plan[Duelist]) -> None:
    plan.actor.done["offensive"] = 1
    plan.actor.consumed[id] = plan.actor.consumed.get(id, 0) + 1
    for target in _targets(plan):
        harm.heal(table, target, item.heals)
        target.change(table, "sp", item.restores)
    table.announce("" if _targets(plan) else f"For the ally: {item.words}")


def _targets(plan: Plan[Duelist]) -> Sequence[Duelist]:
    """Return the targets that are in the program. A sheet can say that it means an ally instead."""
    return () if plan.from_sheet and plan.circumstances.get("on") == "ally" else plan.targets


def evas_in(how: Mapping[str, str]) -> list[int]:
    """Return the Eva of each target that a sheet has named. The panel's 0 names none."""
    typed = how.get("evas") or how.get("eva", "").lstrip("0")
    return [int(eva) for eva in re.findall(r"-?\d{1,6}", typed)]


def _attack(
    fight: ArenaFight, table: Table, plan: Plan[Duelist], attack: Attack
) -> Sequence[Duelist | None]:
    """Make an attack, and return whom it hit. None stands for someone who is not in the program."""
    if plan.targets:
        return hitting.make_attack(fight, table, plan.actor, attack, plan.targets)
    evas, misses = evas_in(plan.circumstances), plan.circumstances.get("outcome") == "miss"
    return [None] if hitting.call_out(fight, table, plan.actor, attack, evas, misses) else []


def _strike(fight: ArenaFight, attack: Attack, table: Table, plan: Plan[Duelist]) -> None:
    plan.actor.done["offensive"] = 1
    _attack(fight, table, plan, attack)


def _use(fight: ArenaFight, ability: Ability, table: Table, plan: Plan[Duelist]) -> None:
    """Pay for an ability. It then takes effect, unless it is countered or has to charge."""
    actor = plan.actor
    actor.done[ability.use] = 1
    reactions.pay(table, actor, ability)
    if ability.spell and plan.circumstances.get("outcome") == "countered":
        table.note("It is countered, and does nothing")
    elif ability.spell and reactions.is_countered(fight, table, actor):
        return
    elif ability.charges:
        actor.charging, actor.charging_at = ability.id, tuple(each.id for each in _targets(plan))
        table.note("It charges until the next turn")
    else:
        _resolve(fight, table, plan._replace(targets=_targets(plan)), ability)
    summons.check_hold(fight, table)


def release(fight: ArenaFight, table: Table, caster: Duelist, spell: Ability) -> None:
    """Release a charged spell on the targets that are left. This takes the Offensive phase."""
    caster.done["release"] = 1
    targets = [c for c in map(fight.get, caster.charging_at) if c and not c.is_dead and not c.fled]
    table.heading(f"{caster.name} releases {spell.name}", caster, *targets)
    if not caster.charging_at and spell.aim not in AT_ENEMIES:  # a sheet stores no targets
        targets = [caster]
    if targets or not caster.charging_at:
        _resolve(fight, table, Plan(caster, spell.id, targets), spell)


def _resolve(fight: ArenaFight, table: Table, plan: Plan[Duelist], ability: Ability) -> None:
    """Apply the effects of an ability that has been paid for."""
    actor = plan.actor
    if ability.runs and not ability.runs_on_target:
        conditions.start(table, ability, actor, actor)
    attack = None if ability.summons else actor.attack(ability.id)
    aimed_at: Sequence[Duelist | None] = plan.targets
    reached = _attack(fight, table, plan, attack) if attack else aimed_at or [None]
    for target in reached if ability.runs_on_target else ():
        conditions.start(table, ability, actor, target)
    # An attack that heals drains its target, and so heals its user.
    for target in ([actor] if attack and reached else reached) if ability.heals else ():
        if target:
            harm.heal(table, target, ability.heals)
        else:
            table.announce(f"The target heals {ability.heals}")
    if ability.summons and ability.charges and summons.objection(fight, actor, ability.summons):
        table.note(summons.objection(fight, actor, ability.summons))  # another came meanwhile
    elif ability.summons:
        summons.call(fight, table, actor, actor.stats.character.entry(ability.summons, Summon))
    if ability.id not in actor.stats.character.content:  # a stat block's words are for the GM
        table.note(ability.text, private=actor.has_secret_numbers)


def _counter(fight: ArenaFight, caster: Duelist | None, table: Table, plan: Plan[Duelist]) -> None:
    if caster:
        caster.charging = ""
    ability = plan.actor.abilities.get(plan.action) or reactions.counterspell(plan.actor)
    reactions.counter(fight, table, plan.actor, ability)


def _rampage(fight: ArenaFight, table: Table, plan: Plan[Duelist]) -> None:
    """Have a summon that has broken free make a random attack on anyone at random."""

    def any_of(id: str, count: int) -> int:
        return table.roll(PlainRoll(summon, id, id, count, is_automatic=True)) - 1

    summon = plan.actor
    summon.done["offensive"] = 1
    if targets := [c for c in fight.combatants if c is not summon and not (c.is_dead or c.fled)]:
        ids = list(summon.stats.sheet.attacks)
        attack = summon.attack(id := ids[any_of("ability", len(ids))])
        assert attack
        if id not in summon.abilities or summon.abilities[id].aim != "enemies":
            targets = [targets[any_of("victim", len(targets))]]
        table.note(f"It picks {attack.name}, on {', '.join(c.name for c in targets)}", *targets)
        hitting.make_attack(fight, table, summon, attack, targets)
