"""What a character can do. A turn is one move and one action."""

from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.core.sheet import Value
from arpdesk.engine.actions import Action, Aim, Circumstance, Plan
from arpdesk.engine.prompts import Choice, Offer, PlainOffers, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import weapons_of
from arpdesk.systems.arcanist.content import Weapon
from arpdesk.systems.arcanist.play import attack, numbers
from arpdesk.systems.arcanist.play.numbers import FULL_COVER, ArcanistFight, Fighter, Shot

Perform = Callable[[Table, Plan[Fighter]], object]
ATTACK_SPENT, WATCHING = "attack_spent", "watching"  # the name of who is watched may follow
CANNOT_ATTACK = {
    FULL_COVER: "There is no attacking out of full cover.",
    ATTACK_SPENT: "The attack went on an opportunity.",
}
REACTIONS = {"focus": "focus", "opportunity_attack": "opportunity attack"}
GRADES = {grade: grade.title() for grade in rules.COVER}
OTHER = {"other": Circumstance("Modifier", numbers.GM_MODIFIERS)}
MELEE = {
    "concealment": Circumstance("Concealment", GRADES),
    "approach": Circumstance("It moved", {"as_it_did": "As it did", "straight": "Straight at me"}),
}
CAST = {"cover": Circumstance("Cover", {"as_it_is": "As it is"} | GRADES)} | MELEE
RANGED = CAST | {"distance": Circumstance("Distance", numbers.METRES)}
CIRCUMSTANCES = {"melee": MELEE | OTHER, "cast": CAST | OTHER, "ranged": RANGED | OTHER}
ATTRIBUTE = Circumstance("Attribute", {id: rules.LABELS[id] for id in rules.SIX})


def list_actions(fight: ArcanistFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    """Yield an attack for each ready weapon, and then everything else that the actor can do."""
    who, used = actor.stats.character, "The action is used." if "action" in actor.done else ""

    def action(id: str, name: str, note: str, aim: Aim, do: Perform) -> Action[Fighter]:
        return Action(id, name, "action", note, aim, perform=partial(_act, fight, do), barred=used)

    cannot = next((why for status, why in CANNOT_ATTACK.items() if status in actor.statuses), "")
    # The sheet's lines start with one for each of these weapons, in this order.
    for weapon, line in zip(weapons_of(who), actor.stats.sheet.lines, strict=False):
        do = partial(_attack, fight, weapon)
        each = action(weapon.id, weapon.name, line.text, "enemies" if weapon.area else "enemy", do)
        each.text, each.barred = weapon.words, used or cannot
        each.circumstances = CIRCUMSTANCES[weapon.skill]
        yield each

    speed, moved = max(0, actor.stat("speed")), "The move is used." if "move" in actor.done else ""
    do, note = partial(_move, fight), f"up to {speed} m"
    yield Action("move", "Move", "move", note, perform=do, max_boost=speed, barred=moved)
    yield action("cover", "Take full cover", "from medium or heavy cover", "self", _take_cover)

    # A skill is free text, which is unique but for its case.
    skill = Circumstance("Skill", {"none": "None"} | {name.lower(): name for name in who.skills})
    do, asked = partial(_check, fight), {"attribute": ATTRIBUTE, "skill": skill} | OTHER
    note = "of an attribute or a skill"
    yield Action("check", "Check", "free", note, perform=do, circumstances=asked)
    if any(talent.medical for talent in who.talents):
        yield action("treat", "Treat", "a mortal injury", "ally", _treat)
    if fight.options.protagonist_points:
        barred = "That needs 3 points." if actor.left["protagonist"] < 3 else ""
        card = "unharmed", "Cancel all damage", "3 points", "for a round"
        yield Action(*card, perform=_cancel_all_damage, barred=barred)


def _act(fight: ArcanistFight, do: Perform, table: Table, plan: Plan[Fighter]) -> None:
    """Use the turn's action. Only ribs that were already broken hurt afterwards."""
    plan.actor.done["action"] = 1
    broken = plan.actor.wounds.count(rules.BROKEN_RIBS)
    do(table, plan)
    _strain_ribs(fight, table, plan.actor, broken)


def _strain_ribs(fight: ArcanistFight, table: Table, actor: Fighter, damage: int) -> None:
    if damage:
        table.note(f"Broken ribs: {damage} damage", actor)
        attack.lose_health(fight, table, actor, damage)


def _attack(fight: ArcanistFight, weapon: Weapon, table: Table, plan: Plan[Fighter]) -> None:
    for target in table.each(plan.targets):
        attack.attack(fight, table, plan.actor, weapon, target, Shot.of(plan.circumstances, target))


def _take_cover(_table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.statuses[FULL_COVER] = 0


def _move(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    """Move by the plan's boost in metres, and let the others react."""
    mover = plan.actor
    mover.done["move"], mover.moved = 1, mover.moved + plan.boost
    mover.statuses.pop(FULL_COVER, None)
    table.note(f"{plan.boost} m")
    while plan.boost and (taken := table.offer(PlainOffers("reaction", [*_offers(fight, mover)]))):
        id, _, reaction = taken.partition(" ")
        (other := fight.combatant(id)).reacted += (reaction,)
        table.heading(f"{other.name}: {REACTIONS[reaction]} on {mover.name}", other, mover)
        if reaction == "focus":
            other.statuses.pop(attack.UNAWARE, None)
            other.statuses[WATCHING if mover.hidden else f"{WATCHING} {mover.name}"] = 0
        else:
            _opportunity_attack(fight, table, other, mover)


def _ranged_weapons(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in weapons_of(fighter.stats.character) if weapon.skill == "ranged"]


def _offers(fight: ArcanistFight, mover: Fighter) -> Iterator[Offer]:
    """Yield the reactions to a move. Each can be had once between the reactor's own turns."""
    for other in (c for c in fight.combatants if c is not mover and c.is_up and not c.fled):
        can_shoot = _ranged_weapons(other) and CANNOT_ATTACK.keys().isdisjoint(other.statuses)
        for id, name in REACTIONS.items():
            if id not in other.reacted and (id == "focus" or can_shoot):
                group = "" if id != "focus" and other.side != mover.side else "In response"
                yield Offer(f"{other.id} {id}", f"{other.name}: {name}", group)


def _opportunity_attack(fight: ArcanistFight, table: Table, who: Fighter, mover: Fighter) -> None:
    """Ask for the weapon and the circumstances, and shoot. This uses up the next attack."""

    def grade(what: str) -> str:
        choices = [Choice(id, GRADES[id]) for id in ("light", "medium", "heavy")]
        title, none = f"What {what} has {mover.name} at that point?", Choice("none", "None")
        return table.ask(PlainPrompt(who, what, what, Question(title, "", choices, none)))

    who.statuses[ATTACK_SPENT], guns = 0, _ranged_weapons(who)
    which = Question("With what?", "", [Choice(n, gun.name) for n, gun in enumerate(guns)])
    gun = guns[table.ask(PlainPrompt(who, "weapon", "weapon", which))]
    shot = Shot(grade("cover"), grade("concealment"), moved=mover.moved)
    attack.attack(fight, table, who, gun, mover, shot)
    _strain_ribs(fight, table, who, who.wounds.count(rules.BROKEN_RIBS))


def _skill_of(plan: Plan[Fighter]) -> tuple[str, int]:
    """Return the name and the bonus of the skill that a planned check uses, if it uses one."""
    skills = plan.actor.stats.character.skills.items()
    known = {name.lower(): (name, rules.GRADES[grade]) for name, grade in skills}
    return known.get(plan.circumstances.get("skill", ""), ("", 0))


def check_number(plan: Plan[Fighter]) -> Value:
    """Return the number that a planned check must roll under."""
    number, attribute = Value(""), plan.circumstances.get("attribute", "strength")
    number.add(rules.LABELS[attribute], plan.actor.stats.sheet.checks[attribute.title()])
    number.add(*_skill_of(plan))
    number.add("GM", int(plan.circumstances.get("other", 0)))
    return number


def _check(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    is_trained = _skill_of(plan)[1] > 0
    attack.roll_under(fight, table, plan.actor, "check", check_number(plan), may_buy=is_trained)


def _treat(table: Table, plan: Plan[Fighter]) -> None:
    [patient] = plan.targets
    is_dying = rules.MORTAL in patient.wounds
    table.note("The mortal injury is treated" if is_dying else "It has no mortal injury")
    attack.set_wounds(patient, [wound for wound in patient.wounds if wound != rules.MORTAL])


def _cancel_all_damage(table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.change(table, "protagonist", -3)
    plan.actor.statuses[attack.UNHARMED] = 0
