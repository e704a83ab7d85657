"""The one tactic that a small game needs: heal a friend in danger, or else do the most good."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, NamedTuple

from arpdesk.engine import targeting
from arpdesk.engine.acting import reveal_attacker
from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL, Action, Plan
from arpdesk.engine.fight import C, Fight, Opts
from arpdesk.forecast.tactic import MAX_ACTIONS, MAX_TARGETS, Tactic, TacticTable

IN_DANGER = 0.4  # of its life points
HORIZON = 3  # the most turns for which something that lasts is counted


class Option(NamedTuple, Generic[C]):
    """An action with its targets, and what it is worth."""

    worth: float
    action: Action[C]
    targets: Sequence[C]


class SimpleTactic(Tactic[C, Opts]):
    """Takes the best legal action until none is left. A game says what each action is good for."""

    title = "Simple"
    text = "Heals a friend in danger, or else makes its best attack on any foe."

    @abstractmethod
    def harm(self, actor: C, action: Action[C], target: C) -> float:
        """Estimate how much the action would take from one target."""

    def aid(
        self, fight: Fight[C, Opts], actor: C, action: Action[C], friend: C, enemies: Sequence[C]
    ) -> float:
        """Estimate what the action is worth on oneself or a friend, in the units of `harm`."""
        return 0

    def heals(self, actor: C, action: Action[C]) -> bool:
        return False

    def comes_first(self, actor: C, action: Action[C]) -> bool:
        """Return whether the action leaves room for the others, if it is taken before them."""
        return False

    def refined(self, plan: Plan[C], action: Action[C]) -> Plan[C]:
        """Return the plan with the boost and the circumstances that serve it best."""
        return plan

    def considered(self, fight: Fight[C, Opts], actor: C) -> Iterable[Action[C]]:
        """Return the actions to choose from. Leaving out those never taken saves time."""
        return self.rules.actions(fight, actor)

    def take_turn(self, fight: Fight[C, Opts], table: TacticTable, actor: C) -> None:
        for _ in range(MAX_ACTIONS):
            enemies = table.within_reach(actor, self.enemies(fight, actor))
            if actor.fled or not enemies:
                return
            if not (option := self._choose(fight, table, actor, enemies)):
                return
            plan = self.refined(Plan(actor, option.action.id, option.targets), option.action)
            self.rules.perform(table, plan, option.action)
            reveal_attacker(fight, table, plan)

    def _choose(
        self, fight: Fight[C, Opts], table: TacticTable, actor: C, enemies: list[C]
    ) -> Option[C] | None:
        actions = [action for action in self.considered(fight, actor) if not action.barred]
        first = enemies.index(table.any_of(enemies))
        enemies = enemies[first:] + enemies[:first]
        early = [action for action in actions if self.comes_first(actor, action)]
        for among in (early, [action for action in actions if action not in early]):
            rescues = (self._rescue(fight, actor, a) for a in among if self.heals(actor, a))
            if best := _best(rescues) or _best(self._rate(fight, actor, a, enemies) for a in among):
                return best
        return None

    def _rescue(self, fight: Fight[C, Opts], actor: C, action: Action[C]) -> Option[C]:
        """Aim healing at the neediest. Its worth is the number of them who are in danger."""

        def share(friend: C) -> float:
            return self.rules.summarize(friend).life.share

        friends = self._legal(fight, actor, action, fight.combatants)
        living = sorted((each for each in friends if not self.rules.is_dead(each)), key=share)
        targets = living[: self._reach(action)]
        return Option(sum(share(each) < IN_DANGER for each in targets), action, targets)

    def _rate(
        self, fight: Fight[C, Opts], actor: C, action: Action[C], enemies: list[C]
    ) -> Option[C]:
        """Aim an action at the first enemies that it can harm, or the friends it helps the most."""
        rated: Iterable[tuple[float, C]]
        if action.aim in AT_ENEMIES:
            legal = self._legal(fight, actor, action, enemies)
            rated = ((self.harm(actor, action, each), each) for each in legal)
        else:
            friends = [actor] if action.aim == "self" else self.rules.standing(fight)
            legal = self._legal(fight, actor, action, friends)
            aids = ((self.aid(fight, actor, action, each, enemies), each) for each in legal)
            rated = sorted(aids, key=lambda pair: -pair[0])
        reach = self._reach(action)
        chosen = list(islice((pair for pair in rated if pair[0] > 0 or not reach), reach))
        return Option(sum(worth for worth, _ in chosen), action, [each for _, each in chosen])

    def _reach(self, action: Action[C]) -> int | None:
        """Return how many targets an action has, or None if it is on all."""
        if action.aim not in AT_SEVERAL:
            return 1
        return None if self.reaches_all else MAX_TARGETS

    def _legal(
        self, fight: Fight[C, Opts], actor: C, action: Action[C], among: Iterable[C]
    ) -> Iterator[C]:
        for each in among:
            if not targeting.objection(self.rules, fight, actor, action.id, action.aim, each):
                yield each


def _best(options: Iterable[Option[C]]) -> Option[C] | None:
    useful = (option for option in options if option.worth > 0)
    return max(useful, key=lambda option: option.worth, default=None)
