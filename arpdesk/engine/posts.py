"""A turn as one whole post: what was done and rolled, what comes next, and how everyone stands."""

from collections.abc import Iterator, Sequence

from arpdesk.engine import log
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import SIDES, AnyCombatant, AnyFight
from arpdesk.engine.log import Line
from arpdesk.engine.naming import with_present_names
from arpdesk.engine.rules import AnyRules


def turn_post(encounter: Encounter, earlier: Sequence[Line] = (), gm: bool = False) -> list[Line]:
    """Return the post of the latest turn. It holds only what the players may know, unless `gm`.

    `earlier` is a lone sheet's stored log, in which its turn may have begun.
    """
    fight, rules = encounter.fight, encounter.rules
    if fight.status == "prepared" and not gm:
        return [Line("section", fight.stage)]
    whole = [*earlier, *encounter.log]
    turn = (fight.is_solo and _since_the_last_break(whole)) or log.latest_turn(whole)
    turn = [*_summoners_turn(fight, whole, turn), *turn]
    rounds = [] if fight.is_solo else _round_of(whole, turn)
    turn = [*rounds, *turn] if gm or fight.is_solo else log.public([*rounds, *turn], fight)
    states = [Line("note", text) for text in _status_lines(rules, fight, gm or fight.is_solo)]
    return [*turn, *_what_follows(encounter, turn), Line("section", "Status"), *states]


def _since_the_last_break(whole: Sequence[Line]) -> Sequence[Line]:
    """Return a lone sheet's latest turn with the section that led up to it, such as its defence."""
    sections = [n for n, line in enumerate(whole) if line.kind == "section"]
    return next((whole[n:] for n in reversed(sections[-2:]) if not whole[n].about), ())


def _summoners_turn(fight: AnyFight, whole: Sequence[Line], turn: Sequence[Line]) -> Sequence[Line]:
    """Return the turns that share a post with a summon's, from its summoner's on."""
    end = next((n for n, line in enumerate(whole) if turn and line is turn[0]), 0)
    summon = fight.get(turn[0].about[0]) if turn and turn[0].about else None
    for place in reversed(range(end if summon and summon.is_summoned else 0)):
        if summon and whole[place].kind == "section":
            earlier = fight.get(next(iter(whole[place].about), ""))
            if not (earlier and earlier.is_summoned):
                return whole[place:end] if earlier and summon.is_played_by(earlier.id) else ()
    return ()


def _round_of(whole: Sequence[Line], turn: Sequence[Line]) -> list[Line]:
    """Return the heading of the round in which this turn was taken."""
    start = next((n for n, line in enumerate(whole) if turn and line is turn[0]), 0)
    return [line for line in whole[:start] if line.kind == "section" and not line.about][-1:]


def _what_follows(encounter: Encounter, turn: Sequence[Line]) -> list[Line]:
    fight, open = encounter.fight, encounter.state.open
    if open and not (open.prompt.who.hidden or open.prompt.who.has_secret_numbers):
        return [Line("head", f"Waiting for {open.prompt.who.name}'s {open.prompt.name}.")]
    if not open and (result := duel_result(encounter.rules, fight)):
        return [Line("head", result)]
    whose = [line.about for line in turn if line.kind == "section" and line.about]
    if (active := fight.active) and not active.hidden and whose and active.id not in whose[-1]:
        return [Line("head", f"{active.name} is next.")]
    return []


def duel_in_brief(encounter: Encounter) -> list[str]:
    """Return whose turn it is or who has won, and then how each stands."""
    fight, rules = encounter.fight, encounter.rules
    turn = f": {active.name}'s turn" if (active := fight.active) and not active.hidden else ""
    stage = duel_result(rules, fight) or f"{fight.stage}{turn}."
    return [stage, *_status_lines(rules, fight, is_whole=False)]


def duel_story(rules: AnyRules, fight: AnyFight) -> str:
    """Return what the journals of both sides say of a duel."""
    seen = [each for each in fight.combatants if not (each.hidden or each.is_summoned)]
    sides = (" and ".join(each.name for each in seen if each.side == side) for side in SIDES)
    return f"{' fought '.join(sides)}. {duel_result(rules, fight)}".strip()


def duel_result(rules: AnyRules, fight: AnyFight) -> str:
    """Return who has won, once at most one side of a duel is standing."""
    standing = rules.standing(fight)
    if not fight.is_duel or len({each.side for each in standing}) > 1:
        return ""
    names = [each.name for each in standing if not (each.hidden or each.is_summoned)]
    return f"Victory goes to {' and '.join(names)}." if names else "Nobody is left standing."


def _status_lines(rules: AnyRules, fight: AnyFight, is_whole: bool) -> Iterator[str]:
    names = {each.id: each.name for each in fight.combatants if not each.hidden}
    renamed = [each for each in fight.combatants if each.former_names]
    present = (each for each in fight.combatants if not (each.is_summoned and each.fled))
    for who in (each for each in present if is_whole or each.id in names):
        seen = who if is_whole and not fight.is_solo else who.for_players(names)
        is_open = is_whole or not who.has_secret_numbers
        text = rules.status_line(seen) if is_open else _without_numbers(rules, seen)
        yield with_present_names(text + (" · Fled" if who.fled else ""), renamed)


def _without_numbers(rules: AnyRules, who: AnyCombatant) -> str:
    summary = rules.summarize(who)
    state = summary.state or log.health_in_words(summary.life)
    return f"{who.name}: {' · '.join([state, *summary.conditions])}"
