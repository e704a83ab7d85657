"""Calling summons, holding greater ones, and keeping them on a lone sheet."""

from copy import copy
from itertools import count

from arpdesk.core.errors import Refusal
from arpdesk.engine.joining import check_room
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.build.derive import derive
from arpdesk.systems.tainted_arena.build.state import MAX_SUMMONS, ArenaPlay, KeptSummon
from arpdesk.systems.tainted_arena.content import Summon
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import FREE
from arpdesk.toolkit.pool_combat import SheetStats


def summons_of(fight: ArenaFight, summoner: Duelist) -> list[Duelist]:
    """Return the living summons that a combatant controls, in the order in which it called them."""
    own = (c for c in fight.combatants if c.summon and c.is_played_by(summoner.id))
    living = (c for c in own if c is not summoner and not (c.is_dead or c.fled))
    return sorted(living, key=lambda each: each.joined)


def greater_summon_of(fight: ArenaFight, summoner: Duelist) -> Duelist | None:
    """Return the greater summon that has taken the summoner's place, if one has."""
    bound = (each for each in fight.combatants if each.bound and not (each.fled or each.is_dead))
    return next((each for each in bound if each.summoner == summoner.id), None)


def short_name(summon: Duelist, summoner: Duelist) -> str:
    return summon.name.removeprefix(f"{summoner.name}'s ")


def objection(fight: ArenaFight, summoner: Duelist, id: str) -> str:
    """Return why a combatant cannot call this summon, or "" if it can."""
    if any(id in each.summoned for each in fight.combatants):
        return "One greater summon of each kind comes to a fight."
    is_full = len(summons_of(fight, summoner)) >= MAX_SUMMONS
    return f"A summoner controls at most {MAX_SUMMONS} summons." if is_full else ""


def call(fight: ArenaFight, table: Table, summoner: Duelist, entry: Summon) -> None:
    """Add a summon to the fight, where it acts straight after its summoner."""
    check_room(fight, 1)  # type: ignore[arg-type]
    if fight.is_solo and len(summons_of(fight, summoner)) >= MAX_SUMMONS:
        raise Refusal(f"A sheet holds at most {MAX_SUMMONS} summons.")
    others = summons_of(fight, summoner) if fight.is_solo else fight.combatants
    taken = {short_name(each, summoner) for each in others if each.summoner == summoner.id}
    names = (f"{entry.name[:400]} {n}" if n > 1 else entry.name[:400] for n in count(1))
    name = next(each for each in names if each not in taken)
    summon = enter(fight, summoner, KeptSummon(id=name, entry=entry.id))
    summoner.summoned += (entry.id,) if entry.greater else ()
    table.note(f"{summon.name} appears", summon)


def enter(fight: ArenaFight, summoner: Duelist, kept: KeptSummon) -> Duelist:
    """Make a summon a combatant. On a lone sheet, it has no turn apart from its summoner's."""
    character = summoner.stats.character.kept_as_character(kept)
    sheet = derive(character)
    fight.joined += 1
    summon = Duelist(
        id=f"c{fight.joined}",
        joined=fight.joined,
        name=f"{summoner.name}'s {kept.id}",
        source_key=summoner.source_key,
        side=summoner.side,
        hidden=summoner.hidden,
        in_duel=summoner.in_duel,
        standing_answers=dict(summoner.standing_answers),
        stats=SheetStats(character, sheet),
        left={id: pool.current for id, pool in sheet.pools.items()},  # type: ignore[misc]
        summon=kept.entry,
        summoner=summoner.id,
        bound=character.entry(kept.entry, Summon).greater,
        **{name: copy(value) for name, value in kept.play},
    )
    place = next((n + 1 for n, other in enumerate(fight.combatants) if other is summoner), 0)
    fight.combatants.insert(place, summon)
    fight.acted += (summon.id,) if fight.is_solo else ()
    return summon


def as_kept(summon: Duelist, summoner: Duelist) -> KeptSummon:
    lost = {id: summon.maximum(id) - left for id, left in summon.left.items()}
    play = ArenaPlay(**{name: getattr(summon, name) for name in ArenaPlay.model_fields})
    name = short_name(summon, summoner)[:500]
    return KeptSummon(
        id=name, entry=summon.summon, lost={id: n for id, n in lost.items() if n}, play=play
    )


def dismiss(table: Table, summon: Duelist) -> None:
    summon.bound, summon.fled = False, True
    table.note(f"{summon.name} vanishes", summon)


def check_hold(fight: ArenaFight, table: Table) -> None:
    """Release each greater summon whose summoner is dead or has no SP left."""
    for summon in [each for each in fight.combatants if each.bound]:
        summoner = fight.get(summon.summoner)
        if summoner and (summoner.is_dead or not summoner.left["sp"]):
            _break_free(fight, table, summon, summoner)


def _break_free(fight: ArenaFight, table: Table, summon: Duelist, summoner: Duelist) -> None:
    """Ask the GM whether the summon changes sides or its summoner loses."""
    summon.bound = False
    if fight.is_solo:
        summon.fled = True
        table.announce(f"{summon.name} breaks free. With no GM or arena, {summoner.name} loses")
        return
    choices = [Choice(1, "It breaks free"), Choice(0, "The summoner loses")]
    title = f"{summoner.name} can hold {summon.name} no longer"
    question = Question(title, "With no GM or arena, the summoner loses.", choices)
    if table.ask(PlainPrompt(summoner, "summon", "summon", question)):
        summon.statuses[FREE] = 0
        summon.side = "foes" if summoner.side == "party" else "party"
        table.note(f"{summon.name} breaks free", summon)
    else:
        summon.fled = summoner.fled = True
        table.note(f"{summoner.name} loses", summoner)
