"""A move, and how the others can answer it: by focusing, or with an opportunity attack."""

from collections.abc import Iterator
from typing import TypeVar

from arpdesk.core.text import look_up
from arpdesk.engine import circumstances
from arpdesk.engine.actions import Circumstance, Plan
from arpdesk.engine.prompts import Choice, Offer, PlainOffers, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.state import ATTACK_SPENT, FULL_COVER, UNAWARE, WATCHING
from arpdesk.systems.arcanist.play import attack, wounding
from arpdesk.systems.arcanist.play.fighter import (
    GRADES,
    MAX_METRES,
    POSITION,
    ArcanistFight,
    Fighter,
)
from arpdesk.systems.arcanist.play.numbers import Shot

V = TypeVar("V", int, str)
OPPORTUNITY = "opportunity_attack"
REACTIONS = {"focus": "focus", OPPORTUNITY: "opportunity attack"}
WAYS = {"at": "Straight at", "from": "Away from"}
METRES_OFFERED = 7  # past a shooter's range, when it is asked how far away a mover is


def known_to(fight: ArcanistFight, who: Fighter) -> list[Fighter]:
    """Return the others whom its player may be shown, with its enemies first."""
    others = (c for c in fight.combatants if c is not who and not (c.hidden and who.is_pc))
    return sorted(others, key=lambda other: other.side == who.side)


def circumstances_of(fight: ArcanistFight, mover: Fighter) -> dict[str, Circumstance]:
    """Return what a move asks besides its metres. A lone sheet keeps no positions."""
    if fight.is_solo:
        return {}
    others = [each for each in known_to(fight, mover) if not each.fled]
    ways = {f"{way} {c.id}": f"{words} {c.name}" for way, words in WAYS.items() for c in others}
    heading = Circumstance("Heading", {"across": "Across the field"} | ways)
    return {"heading": heading, "cover": Circumstance("Ends in cover", GRADES)}


def move(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    """Move by the plan's boost in metres, and let the others react."""
    mover, metres = plan.actor, plan.boost
    way, other = _heading(fight, plan)
    mover.done["move"], mover.moved = 1, min(mover.moved + metres, MAX_METRES)
    mover.straight_at = other.id if other and way == "at" else ""
    mover.end_status(FULL_COVER)
    with wounding.straining(fight, table, mover):
        if other:
            table.note(f"{metres} m, {WAYS[way].lower()} {other.name}", other)
        elif plan.from_sheet and metres:
            table.announce(f"{metres} m: attacks on me are at −{metres}, unless I came straight on")
        else:
            table.note(f"{metres} m")
        if not fight.is_solo:
            _change_position(plan, way, other)
        if metres:
            wounding.let_go(fight, mover)
            _let_others_react(fight, table, mover)


def _heading(fight: ArcanistFight, plan: Plan[Fighter]) -> tuple[str, Fighter | None]:
    """Return "at" or "from" with whom that is about. A typed line gives a name for the id."""
    way, _, id = plan.circumstances.get("heading", "").partition(" ")
    if not fight.is_solo and (typed := plan.circumstances.get("typed_heading")):
        way, _, name = typed.partition(" ")
        return way, look_up(name, {c.name: c for c in known_to(fight, plan.actor)}, "combatant")
    return way, fight.get(id)


def _change_position(plan: Plan[Fighter], way: str, other: Fighter | None) -> None:
    """A mover stops beside whom it heads for, and has only the cover that the plan gives it."""
    mover, metres = plan.actor, plan.boost
    parts = {"cover": "none", "flimsy": "no"} if metres else {}
    parts |= {id: v for id, v in plan.circumstances.items() if id in POSITION and v != "none"}
    if other:
        is_ahead = (other.distance, other.side == "foes") > (mover.distance, mover.side == "foes")
        closer = min(metres, max(0, mover.metres_to(other) - 1)) if way == "at" else -metres
        distance = mover.distance + (closer if is_ahead else -closer)
        parts["distance"] = str(max(-MAX_METRES, min(distance, MAX_METRES)))
    mover.position = circumstances.changed(POSITION, mover.position, parts)


def _let_others_react(fight: ArcanistFight, table: Table, mover: Fighter) -> None:
    while taken := table.offer(PlainOffers("reaction", [*_offers(fight, mover)])):
        id, _, reaction = taken.partition(" ")
        other = fight.combatant(id)
        table.heading(f"{other.name}: {REACTIONS[reaction]} on {mover.name}", other, mover)
        if reaction == "focus":
            other.reacted += (reaction,)
            other.end_status(UNAWARE)
            other.statuses[WATCHING if mover.hidden else f"{WATCHING} {mover.name[:100]}"] = 0
        else:
            _opportunity_attack(fight, table, other, mover)


def _offers(fight: ArcanistFight, mover: Fighter) -> Iterator[Offer]:
    """Yield the reactions to a move. Each can be had once between the reactor's own turns."""
    for other in (c for c in fight.combatants if c is not mover and c.is_up and not c.fled):
        for id, name in REACTIONS.items():
            if id not in other.reacted and (id == "focus" or not opportunity_objection(other)):
                group = "" if id != "focus" and other.side != mover.side else "In response"
                owner = "" if mover.hidden else other.id
                yield Offer(f"{other.id} {id}", f"{other.name}: {name}", group, owner=owner)


def guns_of(who: Fighter) -> list[Attack]:
    """Return the attacks with which someone can take an opportunity."""
    return [each for each in who.attacks if each.skill == "ranged" and not each.limit]


def attack_objection(who: Fighter) -> str:
    """Return why someone cannot attack at all just now."""
    if who.cover == "full":
        return "There is no attacking out of full cover."
    return "The attack went on an opportunity." if ATTACK_SPENT in who.statuses else ""


def opportunity_objection(who: Fighter) -> str:
    if OPPORTUNITY in who.reacted:
        return "There is one opportunity attack between turns."
    return attack_objection(who) if guns_of(who) else "That needs a ranged weapon."


def spend_next_attack(fight: ArcanistFight, who: Fighter) -> None:
    who.statuses[ATTACK_SPENT], who.reacted = 0, (*who.reacted, OPPORTUNITY)
    if who is fight.active:  # its player has not said that the turn is over
        who.done[OPPORTUNITY] = 1


def _opportunity_attack(fight: ArcanistFight, table: Table, who: Fighter, mover: Fighter) -> None:
    """Ask how things stand at that point of the move, and shoot. N answers as they are kept."""
    guns, kept, name = guns_of(who), Shot.between(who, mover), mover.name

    def ask(id: str, title: str, usual: V, labels: dict[V, str]) -> V:
        choices = [Choice(value, label) for value, label in labels.items() if value != usual]
        question = Question(
            title, "The last answer is how things stand now.", choices, Choice(usual, labels[usual])
        )
        return table.ask(PlainPrompt(who, id, id, question))

    def grade(id: str, usual: str) -> str:
        return ask(id, f"What {id} has {name} at that point?", usual, GRADES)

    spend_next_attack(fight, who)
    which = Question("With what?", "", [Choice(n, gun.name) for n, gun in enumerate(guns)])
    gun = guns[table.ask(PlainPrompt(who, "weapon", "weapon", which))]
    cover, concealment = grade("cover", kept.cover), grade("concealment", kept.concealment)
    distances = _distances(who.stat("range"), kept.distance)
    distance = ask("distance", f"How far is {name} from {who.name}?", kept.distance, distances)
    ways = {"yes": "Straight on", "no": f"Not straight on: −{mover.moved}"}
    usual = "yes" if mover.straight_at == who.id else "no"
    is_straight = ask("straight", f"Did {name} come straight at {who.name}?", usual, ways) == "yes"
    shot = kept._replace(cover=cover, concealment=concealment, distance=distance)
    with wounding.straining(fight, table, who):
        attack.strike(
            fight, table, who, gun, mover, shot._replace(moved=mover.moved * (not is_straight))
        )


def _distances(own_range: int, kept: int) -> dict[int, str]:
    """Return the distances that differ in their penalty, with the kept one among them."""
    own_range = max(0, own_range)
    within = {min(kept, own_range): f"Within {own_range} m"}
    beyond = {*range(own_range + 1, own_range + METRES_OFFERED + 1), max(kept, own_range + 1)}
    return within | {metres: f"{metres} m: −{metres - own_range}" for metres in sorted(beyond)}
