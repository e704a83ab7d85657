"""A turn is one move and one action."""

from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.core.sheet import Value
from arpdesk.engine.rules import Asks, Move, Plan
from arpdesk.engine.table import Choice, Offer, Question, Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import weapons_of
from arpdesk.systems.arcanist.content import Weapon
from arpdesk.systems.arcanist.play import attack
from arpdesk.systems.arcanist.play.attack import Battle
from arpdesk.systems.arcanist.play.numbers import FULL_COVER, GM_MODIFIERS, METRES, Agent, Shot
from arpdesk.toolkit.pool_combat import Deed

ATTACK_SPENT, WATCHING = "Next attack spent", "Watching"
Do = Callable[[Table, Plan[Agent]], object]


def deeds(fight: Battle, actor: Agent) -> Iterator[Deed]:
    def action(move: Move, do: Do) -> Deed:
        barred = "The action is used." if "action" in actor.done else move.barred
        return Deed(move._replace(barred=barred), partial(_act, fight, do))

    lines = {line.label: line.text for line in actor.stats.sheet.lines if line.section == "Attacks"}
    reasons = {
        FULL_COVER: "There is no attacking out of full cover.",
        ATTACK_SPENT: "The attack went on an opportunity.",
    }
    cannot = next((reason for status, reason in reasons.items() if status in actor.statuses), "")
    for weapon in weapons_of(actor.stats.character):
        move = Move(
            weapon.id,
            weapon.name,
            "action",
            lines[weapon.name],
            "enemies" if weapon.area else "enemy",
            weapon.words,
        )
        yield action(
            move._replace(barred=cannot, asks=_asks(weapon)), partial(_attack, fight, weapon)
        )

    speed, no_move = max(0, actor.stat("speed")), "The move is used." * ("move" in actor.done)
    yield Deed(
        Move("move", "Move", "move", f"up to {speed} m", max_boost=speed, barred=no_move),
        partial(_move, fight),
    )
    cover = Move("cover", "Take full cover", "action", "from medium or heavy cover")
    yield action(cover, lambda _table, plan: plan.actor.statuses.update({FULL_COVER: 0}))
    asks = {
        "attribute": list(actor.stats.sheet.checks),
        "skill": ["none", *actor.stats.character.skills],
        "other": GM_MODIFIERS,
    }
    yield Deed(
        Move("check", "Check", "free", "of an attribute or a skill", asks=asks),
        partial(_check, fight),
    )
    if any(talent.medical for talent in actor.stats.character.talents):
        yield action(Move("treat", "Treat", "action", "a mortal injury", "ally"), _treat)
    if fight.options.protagonist_points:
        barred = "That needs 3 points." * (actor.left["protagonist"] < 3)
        yield Deed(
            Move("unharmed", "Cancel all damage", "3 points", "for a round", barred=barred),
            _unharmed,
        )


def _asks(weapon: Weapon) -> Asks:
    asks: dict[str, list[str] | range] = {}
    if weapon.skill != "melee":
        asks["cover"] = ["as it is", *rules.COVER]
    asks["concealment"] = list(rules.CONCEALMENT)
    asks["it moved"] = ["as it did", "straight at me"]
    if weapon.skill == "ranged":
        asks["distance"] = METRES
    asks["other"] = GM_MODIFIERS
    return asks


def _act(fight: Battle, do: Do, table: Table, plan: Plan[Agent]) -> None:
    actor = plan.actor
    actor.done["action"] = 1
    pain = actor.wounds.count(rules.BROKEN_RIBS)
    do(table, plan)
    _wince(fight, table, actor, pain)


def _wince(fight: Battle, table: Table, actor: Agent, pain: int) -> None:
    if pain:
        table.note(lambda: f"Broken ribs: {pain} damage", actor)
        attack.wound(fight, table, actor, pain)


def _attack(fight: Battle, weapon: Weapon, table: Table, plan: Plan[Agent]) -> None:
    for target in plan.targets:
        attack.attack(fight, table, plan.actor, weapon, target, Shot.of(plan.how, target))


def _move(fight: Battle, table: Table, plan: Plan[Agent]) -> None:
    mover = plan.actor
    mover.done["move"], mover.moved = 1, mover.moved + plan.boost
    mover.statuses.pop(FULL_COVER, None)
    table.note(lambda: f"{plan.boost} m")
    while plan.boost and (taken := table.offer("reaction", lambda: list(_reactions(fight, mover)))):
        id, _, reaction = taken.partition(" ")
        _react(fight, table, fight.combatant(id), reaction, mover)


def _react(fight: Battle, table: Table, watcher: Agent, reaction: str, mover: Agent) -> None:
    watcher.reacted += (reaction,)
    table.head(lambda: f"{watcher.name}: {reaction} on {mover.name}", watcher, mover)
    if reaction == "focus":
        watcher.statuses.pop(attack.UNAWARE, None)
        watcher.statuses[WATCHING + f" {mover.name}" * (not mover.hidden)] = 0
    else:
        _opportunity(fight, table, watcher, mover)


def _guns(agent: Agent) -> list[Weapon]:
    return [weapon for weapon in weapons_of(agent.stats.character) if weapon.skill == "ranged"]


def _reactions(fight: Battle, mover: Agent) -> Iterator[Offer]:
    for other in fight.combatants:
        if other is not mover and attack.is_up(other) and not other.fled:
            can_shoot = _guns(other) and not {ATTACK_SPENT, FULL_COVER} & set(other.statuses)
            for reaction in ["focus", *["opportunity attack"] * bool(can_shoot)]:
                if reaction not in other.reacted:
                    is_likely = reaction != "focus" and other.side != mover.side
                    yield Offer(
                        f"{other.id} {reaction}",
                        f"{other.name}: {reaction}",
                        "" if is_likely else "In response",
                    )


def _opportunity(fight: Battle, table: Table, shooter: Agent, mover: Agent) -> None:
    def grade(what: str) -> str:
        choices = [Choice(grade, grade.title()) for grade in ("light", "medium", "heavy")]
        question = Question(
            f"What {what} has {mover.name} at that point?", "", choices, Choice("none", "None")
        )
        return str(table.choose(shooter, what, lambda: question))

    shooter.statuses[ATTACK_SPENT] = 0
    guns = [Choice(place, gun.name) for place, gun in enumerate(_guns(shooter))]
    gun = _guns(shooter)[table.choose(shooter, "weapon", lambda: Question("With what?", "", guns))]
    shot = Shot(grade("cover"), grade("concealment"), moved=mover.moved)
    attack.attack(fight, table, shooter, gun, mover, shot)
    _wince(fight, table, shooter, shooter.wounds.count(rules.BROKEN_RIBS))


def _check(fight: Battle, table: Table, plan: Plan[Agent]) -> None:
    actor = plan.actor
    attribute, skill = plan.how.get("attribute", "Strength"), plan.how.get("skill", "")
    number, grade = Value(""), actor.stats.character.skills.get(skill)
    number.add(attribute, actor.stats.sheet.checks[attribute])
    number.add(skill, rules.GRADES.get(grade, 0))
    number.add("GM", int(plan.how.get("other", 0)))
    attack.roll_under(fight, table, actor, "check", number, may_buy=bool(grade))


def _treat(table: Table, plan: Plan[Agent]) -> None:
    [patient] = plan.targets
    table.note(
        lambda: (
            "The mortal injury is treated"
            if rules.MORTAL in patient.wounds
            else "It has no mortal injury"
        )
    )
    attack.set_wounds(patient, [wound for wound in patient.wounds if wound != rules.MORTAL])


def _unharmed(table: Table, plan: Plan[Agent]) -> None:
    plan.actor.change(table, "protagonist", -3)
    plan.actor.statuses[attack.UNHARMED] = 0
