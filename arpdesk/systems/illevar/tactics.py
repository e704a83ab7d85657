"""How Illevar is played in a forecast."""

from arpdesk.engine.rules import Move
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.derive import to_hit
from arpdesk.systems.illevar.play.actions import cards_of
from arpdesk.systems.illevar.play.playing import Player, damage_of
from arpdesk.toolkit.simple_tactic import SimpleTactic


class Plain(SimpleTactic[Player]):
    def harm(self, actor: Player, move: Move, target: Player) -> float:
        if (card := cards_of(actor.stats.character)[move.id]).damage is None:
            return 0
        bonus = to_hit(card, actor.stats.sheet.attributes).value
        damage = sum(damage_of(die, card, actor, target).value for die in (1, 10))
        return float(rules.chance(bonus, target.stat("hit_score"))) * damage / 2

    def mends(self, actor: Player, move: Move) -> bool:
        card = cards_of(actor.stats.character).get(move.id)
        return bool(card and card.heals and not move.aim.startswith("enem"))


TACTICS = Tactics({"simple": Plain}, "and cards that neither harm nor heal")
