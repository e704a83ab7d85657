"""The one tactic that a small game needs: mend a friend in danger, or else hit hardest."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from arpdesk.engine.fight import F, Fight
from arpdesk.engine.rules import Move, Plan
from arpdesk.forecast.tactic import MAX_MOVES, MAX_TARGETS, Autopilot, Tactic

IN_DANGER = 0.4  # of its life


class SimpleTactic(Tactic[F]):
    title = "Simple"
    text = "Heals a friend in danger, or else makes its best attack on any foe."

    @abstractmethod
    def harm(self, actor: F, move: Move, target: F) -> float:
        """About how much the move would take from one target."""

    def mends(self, actor: F, move: Move) -> bool:
        return False

    def prepares(self, actor: F, move: Move) -> bool:
        """Whether it is worth making first, on oneself."""
        return False

    def take_turn(self, fight: Fight[F], table: Autopilot, actor: F) -> None:
        for _ in range(MAX_MOVES):
            if actor.fled or not (enemies := self.enemies(fight, actor)):
                return
            moves = [move for move in self.rules.moves(fight, actor) if not move.barred]
            for move, targets in self._wishes(fight, table, actor, moves, enemies):
                plan = Plan(actor, move.id, targets)
                if not self.rules.objection(fight, plan, move):
                    self.rules.use(fight, table, plan)
                    break
            else:
                return

    def _wishes(
        self, fight: Fight[F], table: Autopilot, actor: F, moves: list[Move], enemies: list[F]
    ) -> Iterator[tuple[Move, Sequence[F]]]:
        """Best first."""
        for move in moves:
            if self.mends(actor, move):
                needy = self._in_danger(fight, [actor] if move.aim == "self" else fight.combatants)
                friends = [each for each in needy if each.side == actor.side]
                if move.aim == "allies" and friends:
                    yield move, friends[:MAX_TARGETS]
                yield from ((move, [friend]) for friend in friends)
            elif self.prepares(actor, move):
                yield move, [actor]
        first = enemies.index(table.any_of(enemies))
        enemies = enemies[first:] + enemies[:first]
        for place, enemy in enumerate(enemies):  # the next, if the rules shield this one
            attacks = [
                (move, enemies[place : place + (MAX_TARGETS if move.aim == "enemies" else 1)])
                for move in moves
                if move.aim.startswith("enem")
            ]
            worth = {move.id: self.harm(actor, move, enemy) * len(aim) for move, aim in attacks}
            attacks.sort(key=lambda attack: -worth[attack[0].id])
            yield from (attack for attack in attacks if worth[attack[0].id] > 0)

    def _in_danger(self, fight: Fight[F], among: Sequence[F]) -> list[F]:
        rules = self.rules
        shares = {
            f.id: rules.glance(f).life.share for f in among if not (f.fled or rules.is_dead(f))
        }
        return [
            fight.combatant(id)
            for id in sorted(shares, key=shares.__getitem__)
            if shares[id] < IN_DANGER
        ]
