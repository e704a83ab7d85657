"""What a character can do. A turn is one move and one action."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence
from arpdesk.engine.actions import Action, Aim, Circumstance, Plan
from arpdesk.engine.lines import MAX_TARGETS
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist.build.attacks import GRAPPLE, Attack
from arpdesk.systems.arcanist.build.state import FULL_COVER, GRAPPLED, UNHARMED
from arpdesk.systems.arcanist.play import attack, checks, moving, numbers, stat_block, wounding
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import Shot
from arpdesk.systems.arcanist.play.rolling import MODIFIER

Perform = Callable[[Table, Plan[Fighter]], object]
ATTACKS, MOVEMENT, CHECKS, OTHER = "Attacks", "Movement", "Checks", "Other actions"
OPPORTUNITY = "opportunity "  # starts the id of a lone sheet's opportunity attack with a weapon
UNHARMED_PRICE = 3
TARGETS = {"targets": Circumstance("Targets", range(1, MAX_TARGETS + 1), usual=1)}


def list_actions(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    groups = {ATTACKS: list_attacks, MOVEMENT: _movement, CHECKS: _checks, OTHER: _others}
    for group, listed in groups.items():
        for action in listed(fight, actor):
            action.group = group
            yield action


def attack_for(actor: Fighter, action: str) -> Attack | None:
    """Return the attack that the action with this id makes, if it makes one."""
    id = action.removeprefix(OPPORTUNITY)
    found = next((each for each in actor.attacks if each.id == id), None)
    return found or (actor.stats.sheet.grapple if id == GRAPPLE else None)


def shot_of(plan: Plan[Fighter], target: Fighter | None) -> Shot:
    return (Shot.between(plan.actor, target) if target else Shot()).given(plan.circumstances)


def _action(
    fight: ArcanistFight,
    actor: Fighter,
    card: tuple[str, str, str],
    aim: Aim,
    do: Perform,
    is_free: bool = False,
) -> Action[Fighter]:
    """Return something that takes the turn's action, given its card's id, name and note."""

    def perform(table: Table, plan: Plan[Fighter]) -> None:
        plan.actor.done["action"] = 1
        with wounding.straining(fight, table, plan.actor):
            do(table, plan)

    (id, name, note), used = card, "The action is used." if "action" in actor.done else ""
    if is_free:
        return Action(id, name, "free", note, aim, perform=do)
    return Action(id, name, "action", note, aim, perform=perform, barred=used)


def list_attacks(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    cannot, equal = moving.attack_objection(actor), fight.options.equal_succeeds
    for each in (*actor.attacks, actor.stats.sheet.grapple):
        number = numbers.in_the_open(actor, each).in_words(equal)
        note = f"Melee {number}, a hold" if each.id == GRAPPLE else each.described(number)
        aim: Aim = "enemies" if "area" in each.marks else "enemy"
        card, do = (each.id, each.name, note), partial(_attack, fight, each)
        action = _action(fight, actor, card, aim, do, each.is_free)
        action.barred, action.circumstances = action.barred or cannot, _asked(fight, actor, each)
        action.text, action.is_routine = _in_full(each), each.id != GRAPPLE
        # Even a free attack is made only once in a turn, or a tactic would never stop.
        yield stat_block.limited(actor, action, each.limit or ("turn" if each.is_free else ""))


def _in_full(made: Attack) -> str:
    """Return what a narrow card may cut off, and what only the GM can apply."""
    return "" if made.id == GRAPPLE else f"{sentence(', '.join(made.marks))} {made.note}".strip()


def _asked(fight: ArcanistFight, actor: Fighter, made: Attack) -> Mapping[str, Circumstance]:
    """Return what an attack asks. A fight knows its target, but a lone sheet has to be told."""
    if not fight.is_solo:
        return MODIFIER
    matters = {
        "cover": made.skill != "melee",
        "flimsy": made.skill != "melee" and "penetrating" in made.marks,
        "distance": made.skill == "ranged",
        "straight": False,  # then its move is simply left at 0
        "parried": any(penalty.parried for penalty in actor.penalties),
    }
    asked = {id: each for id, each in numbers.SHOT.items() if matters.get(id, True)}
    return asked | (TARGETS if "area" in made.marks else {})


def _attack(fight: ArcanistFight, made: Attack, table: Table, plan: Plan[Fighter]) -> None:
    actor, how = plan.actor, plan.circumstances
    for target in table.each(plan.targets):
        attack.strike(fight, table, actor, made, target, shot_of(plan, target))
    for _ in range(0 if plan.targets else int(how.get("targets", 1))):
        attack.call_out(
            fight, table, actor, made, shot_of(plan, None), how.get("outcome") == "miss"
        )


def _movement(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    speed, is_held = max(0, actor.stat("speed")), GRAPPLED in actor.statuses
    move = Action("move", "Move", "move", f"up to {speed} m", perform=partial(moving.move, fight))
    move.barred = "The move is used." if "move" in actor.done else ""
    move.barred = f"{actor.name} is grappled." if is_held else move.barred
    move.max_boost, move.circumstances = speed, moving.circumstances_of(fight, actor)
    yield move
    card = "cover", "Take full cover", "from medium or heavy cover"
    duck = _action(fight, actor, card, "self", _take_cover)
    if not fight.is_solo and actor.cover not in ("medium", "heavy"):
        duck.barred = duck.barred or "That needs medium or heavy cover."
    yield duck
    if is_held:
        escape = checks.planned(Plan(actor, "break_free"))
        assert escape
        card = "break_free", "Break free", f"Melee {escape.in_words(fight.options.equal_succeeds)}"
        action = _action(fight, actor, card, "self", partial(checks.break_free, fight))
        action.circumstances = MODIFIER
        yield action
    if fled := checks.quarries(fight, actor):
        asked = {"quarry": Circumstance("Who has fled", {c.id: c.name for c in fled})} | MODIFIER
        words, do = ("pursue", "Pursue", "free", "a flat check of Constitution"), checks.pursue
        yield Action(*words, perform=partial(do, fight), circumstances=asked)


def _take_cover(table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.statuses[FULL_COVER] = 0
    table.note("It lasts until the next move, which can be of 0 m")


def _checks(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    asked = checks.ATTRIBUTE | checks.skill_choice(actor) | MODIFIER
    words = "check", "Check", "free", "of an attribute or a skill"
    yield Action(*words, perform=partial(checks.check, fight), circumstances=asked)
    asked = checks.ATTRIBUTE | checks.REQUIREMENT | MODIFIER
    words = "flat", "Flat check", "free", "compares a score, with no roll"
    yield Action(*words, perform=checks.flat_check, circumstances=asked)
    number = wounding.to_resist_a_wound(actor).in_words(fight.options.equal_succeeds)
    words, do = ("wound_check", "Wound check", "free", number), partial(checks.wound_check, fight)
    yield Action(*words, perform=do, circumstances=MODIFIER, is_free_on_a_sheet=True)


def _others(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    equal = fight.options.equal_succeeds
    if actor.stats.sheet.is_medic:
        number = checks.to_check(actor, "intelligence").in_words(equal)
        card = "treat", "Treat", f"Intelligence {number}, a mortal injury"
        action = _action(fight, actor, card, "ally", partial(checks.treat, fight))
        action.circumstances = checks.skill_choice(actor) | MODIFIER
        yield action
    for power in stat_block.powers_of(actor):
        card, use = (stat_block.id_of(power), power.name, power.text), stat_block.use_power
        action = _action(fight, actor, card, "self", partial(use, power), not power.cost)
        yield stat_block.limited(actor, action, power.limit or "")
    for gun in moving.guns_of(actor) if fight.is_solo else ():  # a fight offers them after a move
        note = f"Ranged {numbers.in_the_open(actor, gun).in_words(equal)}, next attack"
        words = OPPORTUNITY + gun.id, f"Opportunity: {gun.name}", "react", note
        do, barred = partial(_opportunity, fight, gun), moving.opportunity_objection(actor)
        yield Action(
            *words, "enemy", perform=do, barred=barred, circumstances=_asked(fight, actor, gun)
        )
    if fight.options.protagonist_points:
        price = f"{UNHARMED_PRICE} points"
        barred = f"That needs {price}." if actor.left["protagonist"] < UNHARMED_PRICE else ""
        words = "unharmed", "Cancel all damage", price, "for a round"
        yield Action(*words, perform=_cancel_all_damage, barred=barred)


def _opportunity(fight: ArcanistFight, gun: Attack, table: Table, plan: Plan[Fighter]) -> None:
    moving.spend_next_attack(fight, plan.actor)
    with wounding.straining(fight, table, plan.actor):
        _attack(fight, gun, table, plan)


def _cancel_all_damage(table: Table, plan: Plan[Fighter]) -> None:
    if UNHARMED in plan.actor.statuses:
        raise Refusal(f"{plan.actor.name} already takes no damage in this round.")
    plan.actor.change(table, "protagonist", -UNHARMED_PRICE)
    plan.actor.statuses[UNHARMED] = 0
