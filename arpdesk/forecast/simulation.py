"""A fight that is set up once, and played from that point again and again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import System
from arpdesk.core.text import counted, look_up, named_or_counted
from arpdesk.engine import joining, turns
from arpdesk.engine.commands import Command, Join, Refresh, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import SIDES, AnyCombatant, AnyFight, Side, Wave
from arpdesk.engine.log import Line
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.several import UseOnSeveral
from arpdesk.engine.sheets import scaling
from arpdesk.forecast.result import Ending, Fate, ForecastResult
from arpdesk.forecast.tactic import MAX_TARGETS, AnyTactic, Tactics, TacticTable
from arpdesk.forecast.tally import CountingTable, LoggingTable

MAX_ROUNDS = 50  # after which it is a draw
ENDINGS = {"wins": "The party wins", "draws": "It is a draw", "losses": "The party loses"}


def tactics_of(game: System[Any]) -> Tactics:
    tactics: Tactics = game.part("tactics", "TACTICS")
    return tactics


def caveat(game: System[Any]) -> str:
    tactics = tactics_of(game)
    positions = "" if tactics.keeps_positions else "positions, "
    reaches_all = next(iter(tactics.kinds.values())).reaches_all
    area = "" if reaches_all else f" An area holds {MAX_TARGETS} targets."
    return f"It ignores {positions}abilities left to the GM, {tactics.ignores}.{area}"


def line_up(
    game: System[Any], options: Options, party: Sequence[Character], foes: Sequence[Character]
) -> Encounter:
    """Make an encounter of characters as they stand. One who is named twice joins twice."""
    for other in (each for each in (*party, *foes) if each.system != game.id):
        raise Refusal(f"{other.name} is not for {game.name}. A fight is of one game.")
    encounter, names = Encounter(game, "", options), [c.name for c in (*party, *foes)]
    for side, members in zip(SIDES, (party, foes), strict=True):
        for member in members:
            key = encounter.add_source(member.model_copy(update={"options": options}))
            name = member.name if names.count(member.name) == 1 else ""
            encounter.do("", Join([key], 1, side, name=name))
    for who in encounter.fight.combatants:  # each stands for its sheet, and so is dead if that is
        who.character_id = encounter.sources[who.source_key].id
    return encounter


@dataclass
class Simulation:
    """A fight that is ready to be played many times. It is sent whole to each worker process."""

    rules: AnyRules
    fight: AnyFight  # each run plays on a copy
    sides: Mapping[Side, AnyTactic]
    first: Command | None = None  # each run begins with this
    dead: Sequence[str] = ()  # the names of those who take no part for that reason

    @classmethod
    def of(
        cls,
        encounter: Encounter,
        tactics: Mapping[Side, str] | None = None,
        more_foes: Sequence[Character] = (),
        instead_of: str = "",
    ) -> "Simulation":
        """Start from where an encounter stands. A command that waits for an answer runs again.

        `more_foes` join it, unless the one is a scaled stat block `instead_of` that with this id.
        """
        rules, fight, first, meanwhile = encounter.rules, encounter.fight, None, []
        if encounter.state.open:
            step = encounter.step
            fight, first, meanwhile = step.before, step.command, step.interruptions
            if isinstance(first, UseOnSeveral):  # its dice are provisional, so roll anew
                first = first.plain
        if fight.status == "ended":
            raise Refusal("This fight has ended. Run it again to forecast it.")
        if isinstance(first, Start):  # the sheets are taken up once, and not in each run
            meanwhile, first = [*meanwhile, Refresh(first.new_sources)], Start(first.opening)
        if fight.status == "prepared":
            first = first or Start()
        kinds = tactics_of(encounter.game).kinds
        named = {side: (tactics or {}).get(side) or next(iter(kinds)) for side in SIDES}
        with about("The forecast"):
            sides = {side: look_up(named[side], kinds, "tactic")(rules) for side in SIDES}
        added = {foe.id: foe for foe in more_foes}
        sources, library = {**fight.sources, **added}, lambda: encounter.game.library
        fight = replace(fight.copy(), options=encounter.options, sources=sources, library=library)
        table = TacticTable(fight, sides, Random(0))
        change = scaling(fight, instead_of, *added) if instead_of else Join(list(added), 1, "foes")
        for command in (*meanwhile, change):
            command.run(rules, fight, table)
        dead = _leave_out_the_dead(rules, fight)
        simulation = cls(rules, replace(fight, library=dict), sides, first, dead)
        for side, name in zip(SIDES, ("party", "side of the foes"), strict=True):
            if not any(map(rules.is_up, simulation.side(side))) and not _next_wave(fight, side):
                lack = f"A forecast needs two sides, and the {name} has nobody standing."
                raise Refusal(f"{lack} {_left_out(dead)}".strip())
        return simulation

    @classmethod
    def between(
        cls,
        game: System[Any],
        options: Options,
        party: Sequence[Character],
        foes: Sequence[Character],
        tactics: Mapping[Side, str] | None = None,
    ) -> "Simulation":
        return cls.of(line_up(game, options, party, foes), tactics)

    @cached_property
    def party(self) -> list[AnyCombatant]:
        """Those whose fates are counted. Losing a summon costs nothing."""
        return [who for who in self.side("party") if not who.is_summoned]

    def side(self, side: Side) -> list[AnyCombatant]:
        present = (who for who in self.fight.combatants if who.side == side and not who.fled)
        return [who for who in present if not self.rules.is_dead(who)]

    @cached_property
    def draws_the_order(self) -> bool:
        """Whether each run draws what neither a rule nor the GM has settled of the order."""
        fight = self.fight
        is_settled = self.rules.settles_the_order or fight.reordered or fight.keeps_order
        return fight.status == "prepared" and not is_settled

    @property
    def remarks(self) -> str:
        """Say how the fights differ from the line-up as the GM sees it."""
        order = "Where no rule sets the order of turns, it is drawn." * self.draws_the_order
        return f"{_left_out(self.dead)} {order}".strip()

    def life_of(self, combatant: AnyCombatant) -> str:
        """Return what the game calls the combatant's life points."""
        return self.rules.summarize(combatant).life.label

    def run(self, seed: int, numbers: Iterable[int]) -> ForecastResult:
        """Play the fights with these numbers, and return what they came to."""
        result = ForecastResult()
        for number in numbers:
            for _ in self.play(seed, number, result):
                pass
        return result

    def play(self, seed: int, number: int, result: ForecastResult) -> Iterator[AnyFight]:
        """Play one fight and count it, pausing after each turn. Its dice depend on nothing else."""
        fight, chance = self._copy(seed, number)
        table = CountingTable(fight, self.sides, chance)
        yield from self._play(fight, table, number, result)
        table.add_to(result)

    def log_of(self, seed: int, number: int) -> list[Line]:
        """Play the fight of this number again, and return its log."""
        fight, chance = self._copy(seed, number)
        table, result = LoggingTable(fight, self.sides, chance), ForecastResult()
        for _ in self._play(fight, table, number, result):
            pass
        [ending], [rounds] = result.endings, result.rounds
        table.section(f"{ENDINGS[ending]} after {counted(rounds, 'round')}")
        for who in (each for each in fight.combatants if each.side == "party"):
            table.note(self.rules.status_line(who))
        return table.lines

    def _copy(self, seed: int, number: int) -> tuple[AnyFight, Random]:
        """Return a fight to play and its dice. Ties go by joining, so that order is drawn too."""
        fight, chance = self.fight.copy(), Random(f"{seed} {number}")
        if self.draws_the_order:
            places = sorted(who.joined for who in fight.combatants)
            chance.shuffle(fight.combatants)
            for who, place in zip(fight.combatants, places, strict=True):
                who.joined = place
            fight.combatants.sort(key=self.rules.initiative)
        return fight, chance

    @cached_property
    def _at_stake(self) -> int:
        return sum(sum(self.rules.remaining(who)) for who in self.party)

    def _play(
        self, fight: AnyFight, table: TacticTable, number: int, result: ForecastResult
    ) -> Iterator[AnyFight]:
        rules = self.rules
        if self.first:
            with suppress(Refusal):  # its actor or target has since been put out of the fight
                self.first.run(rules, fight, table)
        before, progress = max(1, self.fight.round) - 1, _Progress(rules, fight)
        actor = fight.active
        while fight.round - before <= MAX_ROUNDS:
            is_lull = fight.waves and not progress.is_undecided()
            if actor and rules.is_up(actor) and not is_lull:
                self.sides[actor.side].take_turn(fight, table, actor)
            if not progress.is_undecided() and not self._reinforce(fight, table, progress):
                break
            yield fight
            try:
                actor = turns.next_turn(rules, fight, table)
            except Refusal:  # the last of both sides fell as a turn ended
                progress.is_undecided()
                break
        ending = "draws" if fight.round - before > MAX_ROUNDS else progress.ending
        dropped = progress.dropped
        fates = {f.id: self._fate(fight, table, f, ending, f.id in dropped) for f in self.party}
        rounds = min(MAX_ROUNDS, max(1, fight.round - before))
        result.count(number, ending, rounds, fates, self._at_stake)

    def _reinforce(self, fight: AnyFight, table: TacticTable, progress: "_Progress") -> bool:
        """Return whether each beaten side has a wave to come. One without a round comes now."""
        waves = [_next_wave(fight, side) for side in SIDES if side not in progress.sides]
        if not all(waves):
            return False
        for wave in filter(None, waves):
            if not wave.round and wave in fight.waves:  # it may be the next wave of both sides
                joining.bring_in(self.rules, fight, table, wave)
        return True

    def _fate(
        self,
        fight: AnyFight,
        table: TacticTable,
        start: AnyCombatant,
        ending: Ending,
        dropped: bool,
    ) -> Fate:
        """A party that wins tends its fallen. In one that loses, they go on dying by the rules."""
        rules, combatant = self.rules, fight.combatant(start.id)
        (life, armor), (life_left, armor_left) = rules.remaining(start), rules.remaining(combatant)
        if ending == "losses" and rules.is_dying(combatant):
            table.heading(f"{combatant.name} fights for life", combatant)
            turns.play_out_dying(rules, fight, table, combatant)
        return Fate(dropped, rules.is_dead(combatant), life - life_left, armor - armor_left)


def _leave_out_the_dead(rules: AnyRules, fight: AnyFight) -> list[str]:
    """Take out those whom the roster marks as dead, and name all who are dead before the start."""
    if fight.status != "prepared":
        return []

    def is_dead(who: AnyCombatant) -> bool:
        is_marked = who.character_id and fight.sources[who.source_key].status == "dead"
        return bool(is_marked) or rules.is_dead(who)

    names = [who.name for who in fight.combatants if is_dead(who)]
    fight.combatants = [who for who in fight.combatants if not is_dead(who)]
    return names


def _left_out(dead: Sequence[str]) -> str:
    return f"The dead are left out: {named_or_counted(dead, 'combatant', 4)}." if dead else ""


def _next_wave(fight: AnyFight, side: Side) -> Wave | None:
    """Return the next wave that holds someone for this side."""
    waves = (w for w in fight.waves_to_come if any(each.side == side for each in w.members))
    return min(waves, key=lambda wave: wave.place_in_line, default=None)


class _Progress:
    """Tracks who has dropped so far in one fight, and which sides still stand."""

    def __init__(self, rules: AnyRules, fight: AnyFight) -> None:
        self._rules, self._fight = rules, fight
        self._seen: list[AnyCombatant] = []
        self.sides: set[Side] = set()
        self.dropped: set[str] = set()

    def is_undecided(self) -> bool:
        standing = self._rules.standing(self._fight)
        if standing != self._seen:
            self._seen, self.sides = standing, {combatant.side for combatant in standing}
            self.dropped |= {f.id for f in self._fight.combatants if not self._rules.is_up(f)}
        return len(self.sides) == 2

    @property
    def ending(self) -> Ending:
        """A side of which only summons still stand has not won."""
        standing = self._rules.standing(self._fight)
        if len(self.sides) != 1 or all(who.is_summoned for who in standing):
            return "draws"
        return "wins" if "party" in self.sides else "losses"
