"""How Illevar is played in a forecast."""

from arpdesk.engine.actions import AT_ENEMIES, Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.illevar.build.character import IllevarOptions
from arpdesk.systems.illevar.play.combatant import Creature
from arpdesk.systems.illevar.play.playing import chance_to_hit, damage_of
from arpdesk.toolkit.simple_tactic import SimpleTactic


class IllevarTactic(SimpleTactic[Creature, IllevarOptions]):
    """Rates a card by its chance to hit and its middling damage."""

    def harm(self, actor: Creature, action: Action[Creature], target: Creature) -> float:
        card, _ = actor.stats.sheet.cards[action.id]
        if card.damage is None:
            return 0
        damage = sum(damage_of(die, card, actor, target) for die in (1, card.die))
        return float(chance_to_hit(actor, card, target)) * damage / 2

    def heals(self, actor: Creature, action: Action[Creature]) -> bool:
        card, _ = actor.stats.sheet.cards.get(action.id, (None, ""))
        return bool(card and card.heals and action.aim not in AT_ENEMIES)


TACTICS = Tactics({"simple": IllevarTactic}, "and cards that neither harm nor heal")
