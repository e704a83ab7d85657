"""The one tactic that a small game needs: heal a friend in danger, or else hit hardest."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from arpdesk.engine import targeting
from arpdesk.engine.acting import reveal_attacker
from arpdesk.engine.actions import AT_ENEMIES, Action, Plan
from arpdesk.engine.fight import C, Fight, Opts
from arpdesk.forecast.tactic import MAX_ACTIONS, MAX_TARGETS, Tactic, TacticTable

IN_DANGER = 0.4  # of its life points


class SimpleTactic(Tactic[C, Opts]):
    """Takes the best legal action until none is left. A game says what each action is good for."""

    title = "Simple"
    text = "Heals a friend in danger, or else makes its best attack on any foe."

    @abstractmethod
    def harm(self, actor: C, action: Action[C], target: C) -> float:
        """Estimate how much the action would take from one target."""

    def heals(self, actor: C, action: Action[C]) -> bool:
        return False

    def prepares(self, actor: C, action: Action[C]) -> bool:
        """Return whether the action is worth taking first, on oneself."""
        return False

    def considered(self, fight: Fight[C, Opts], actor: C) -> Iterable[Action[C]]:
        """Return the actions to choose from. Leaving out those never taken saves time."""
        return self.rules.actions(fight, actor)

    def take_turn(self, fight: Fight[C, Opts], table: TacticTable, actor: C) -> None:
        rules = self.rules
        for _ in range(MAX_ACTIONS):
            enemies = table.within_reach(actor, self.enemies(fight, actor))
            if actor.fled or not enemies:
                return
            actions = [action for action in self.considered(fight, actor) if not action.barred]
            for action, targets in self._best_first(fight, table, actor, actions, enemies):
                if not any(
                    targeting.objection(rules, fight, actor, action.id, action.aim, target)
                    for target in targets
                ):
                    rules.perform(table, plan := Plan(actor, action.id, targets), action)
                    reveal_attacker(fight, table, plan)
                    break
            else:
                return

    def _best_first(
        self,
        fight: Fight[C, Opts],
        table: TacticTable,
        actor: C,
        actions: list[Action[C]],
        enemies: list[C],
    ) -> Iterator[tuple[Action[C], Sequence[C]]]:
        for action in actions:
            if self.heals(actor, action):
                needy = self._in_danger(fight, actor, action)
                if action.aim == "allies" and needy:
                    yield action, needy[:MAX_TARGETS]
                yield from ((action, [friend]) for friend in needy)
            elif self.prepares(actor, action):
                yield action, [actor]
        first = enemies.index(table.any_of(enemies))
        enemies = enemies[first:] + enemies[:first]
        for place, enemy in enumerate(enemies):  # it tries the next if the rules shield this one
            attacks = [
                (action, enemies[place : place + (MAX_TARGETS if action.aim == "enemies" else 1)])
                for action in actions
                if action.aim in AT_ENEMIES
            ]
            worth = {action.id: self.harm(actor, action, enemy) * len(at) for action, at in attacks}
            attacks.sort(key=lambda attack: -worth[attack[0].id])
            yield from (attack for attack in attacks if worth[attack[0].id] > 0)

    def _in_danger(self, fight: Fight[C, Opts], actor: C, action: Action[C]) -> list[C]:
        """Return the friends whom this action could heal and who need it, the neediest first."""

        def share(friend: C) -> float:
            return self.rules.summarize(friend).life.share

        friends = targeting.legal_targets(self.rules, fight, actor, action.id, action.aim)
        needy = (c for c in friends if not self.rules.is_dead(c) and share(c) < IN_DANGER)
        return sorted(needy, key=share)
