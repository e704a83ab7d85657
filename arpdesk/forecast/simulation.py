"""A fight that is set up once, and played from that point again and again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import System
from arpdesk.core.text import look_up
from arpdesk.engine import turns
from arpdesk.engine.commands import Act, Acts
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Combatant, Fight, Side
from arpdesk.engine.rules import CombatRules
from arpdesk.forecast.result import Fate, ForecastResult
from arpdesk.forecast.tactic import MAX_TARGETS, Autopilot, Tactic, Tactics

MAX_ROUNDS = 50  # after which it is a draw
SIDES: tuple[Side, ...] = ("party", "foes")
_LINGER = 30  # turns, for the fallen of a beaten party to pull through or die


def tactics_of(game: System[Any]) -> Tactics:
    tactics: Tactics = game.part("tactics", "TACTICS")
    return tactics


def caveat(game: System[Any]) -> str:
    return (
        f"It ignores positions, abilities left to the GM, {tactics_of(game).ignores}. "
        f"What reaches several reaches {MAX_TARGETS}."
    )


def line_up(
    game: System[Any], options: Options, party: Sequence[Character], foes: Sequence[Character]
) -> Encounter:
    """As their sheets stand. One who is named twice is two combatants."""
    for other in (each for each in (*party, *foes) if each.system != game.id):
        raise Refusal(f"{other.name} is not for {game.name}. A fight is of one game.")
    encounter, names = Encounter(game, "", options), [c.name for c in (*party, *foes)]
    for side, members in zip(SIDES, (party, foes), strict=True):
        for member in members:
            cast = [encounter.casting(member.model_copy(update={"options": options}))]
            name = member.name * (names.count(member.name) == 1)
            encounter.do("", "join", cast=cast, copies=1, side=side, name=name)
    return encounter


def _starting_point(encounter: Encounter) -> tuple[Fight[Any], Act | None, list[Act]]:
    """The fight before any act that waits, that act, and what the GM did by hand meanwhile."""
    if not encounter.scene.open:
        return encounter.fight, None, []
    moment = encounter.timeline[encounter.at]
    meanwhile = [Act(*each.value) for each in moment.answers if each.by == "interruption"]
    return moment.fight, moment.act, meanwhile


@dataclass
class Simulation:
    rules: CombatRules[Any]
    fight: Fight[Any]  # which is never changed
    sides: Mapping[Side, Tactic[Any]]
    first: Act | None = None  # that the fight begins with

    @classmethod
    def of(
        cls,
        encounter: Encounter,
        tactics: Mapping[Side, str] | None = None,
        more_foes: Sequence[Character] = (),
    ) -> "Simulation":
        """From where it stands. An action that waits for an answer is played again."""
        rules = encounter.rules
        fight, first, meanwhile = _starting_point(encounter)
        if fight.status == "ended":
            raise Refusal("This fight has ended. Run it again to forecast it.")
        if fight.status == "prepared":
            first = first or Act("start", {})
        kinds = tactics_of(encounter.game).kinds
        named = {side: (tactics or {}).get(side) or next(iter(kinds)) for side in SIDES}
        with about("The forecast"):
            sides = {side: look_up(named[side], kinds, "tactic")(rules) for side in SIDES}
        joining = {foe.id: foe for foe in more_foes}
        cast = {**fight.cast, **joining}
        library = encounter.game.library
        fight = replace(fight.copy(), options=encounter.options, cast=cast, library=library)
        acts = Acts(rules, fight, Autopilot(fight, sides, Random(0)))
        for act in meanwhile:
            acts.run(act)
        acts.join(list(joining), 1, "foes")
        simulation = cls(rules, replace(fight, library={}), sides, first)
        for side, name in zip(SIDES, ("party", "side of the foes"), strict=True):
            if not any(map(rules.is_up, simulation.side(side))):
                raise Refusal(f"A forecast needs two sides, and the {name} has nobody standing.")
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

    @property
    def party(self) -> list[Combatant]:
        return self.side("party")

    def side(self, side: Side) -> list[Combatant]:
        return [f for f in self.fight.combatants if f.side == side and not f.fled]

    def life_of(self, combatant: Combatant) -> str:
        """What its game calls it."""
        return self.rules.glance(combatant).life.label

    def outlook(self, seed: int, numbers: Iterable[int]) -> ForecastResult:
        """Of the fights with these numbers."""
        outlook = ForecastResult()
        for number in numbers:
            for _ in self.play(seed, number, outlook):
                pass
        return outlook

    def play(self, seed: int, number: int, outlook: ForecastResult) -> Iterator[Fight[Any]]:
        """Play one fight and count it, pausing after each turn. Its dice depend on nothing else."""
        rules, fight = self.rules, self.fight.copy()
        table = Autopilot(fight, self.sides, Random(f"{seed} {number}"))
        if self.first:
            with suppress(Refusal):  # its actor or target has since been put out of the fight
                Acts(rules, fight, table).run(self.first)
        before, watch = max(1, self.fight.round) - 1, _Watch(rules, fight)
        while fight.round - before <= MAX_ROUNDS:
            if (actor := fight.active) and rules.is_up(actor):
                self.sides[actor.side].take_turn(fight, table, actor)
            if not watch.is_undecided():
                break
            yield fight
            try:
                turns.next_turn(rules, fight, table)
            except Refusal:  # the last of both sides fell as a turn ended
                watch.is_undecided()
                break
        result, dropped = watch.result, watch.dropped
        fates = {f.id: self._fate(fight, table, f, result, f.id in dropped) for f in self.party}
        outlook.count(result, min(MAX_ROUNDS, max(1, fight.round - before)), fates)

    def _fate(
        self, fight: Fight[Any], table: Autopilot, start: Combatant, result: str, dropped: bool
    ) -> Fate:
        """A party that wins tends its fallen. In one that loses, they go on dying by the rules."""
        rules, combatant = self.rules, fight.combatant(start.id)
        (life, guard), (life_left, guard_left) = rules.left(start), rules.left(combatant)
        for _ in range(_LINGER if result == "losses" else 0):
            if rules.is_up(combatant) or not rules.takes_turns(combatant):
                break
            rules.start_turn(fight, table, combatant)
            rules.end_turn(fight, table, combatant)
        return Fate(dropped, rules.is_dead(combatant), life - life_left, guard - guard_left)


class _Watch:
    """Who has dropped so far, and which sides still stand."""

    def __init__(self, rules: CombatRules[Any], fight: Fight[Any]) -> None:
        self._rules, self._fight = rules, fight
        self._seen: list[Combatant] = []
        self._sides: set[Side] = set()
        self.dropped: set[str] = set()

    def is_undecided(self) -> bool:
        standing = self._rules.standing(self._fight)
        if standing != self._seen:
            self._seen, self._sides = standing, {combatant.side for combatant in standing}
            self.dropped |= {f.id for f in self._fight.combatants if not self._rules.is_up(f)}
        return len(self._sides) == 2

    @property
    def result(self) -> str:
        if len(self._sides) != 1:
            return "draws"
        return "wins" if "party" in self._sides else "losses"
