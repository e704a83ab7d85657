"""How Tainted Arena is played in a forecast."""

from arpdesk.engine.actions import AT_ENEMIES, Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.tainted_arena.build.character import ArenaOptions
from arpdesk.systems.tainted_arena.content import Ability
from arpdesk.systems.tainted_arena.play import actions, hitting
from arpdesk.systems.tainted_arena.play.combatant import Duelist
from arpdesk.toolkit.simple_tactic import SimpleTactic


def _ability(actor: Duelist, action: Action[Duelist]) -> Ability | None:
    return next((each for each in actor.stats.character.abilities if each.id == action.id), None)


class ArenaTactic(SimpleTactic[Duelist, ArenaOptions]):
    """Rates an attack by its chance and its middling damage, halved if it has to charge."""

    text = "Boosts itself, heals a friend in danger, or else makes its best attack on any foe."

    def harm(self, actor: Duelist, action: Action[Duelist], target: Duelist) -> float:
        if not (attack := actions.attacks_by_id(actor).get(action.id)):
            return 0
        chance = hitting.percent_to_hit(attack, target) / 100
        extremes = 1 + attack.bonus, attack.die + attack.bonus
        damage = sum(hitting.damage_to(target, rolled, attack.element)[0] for rolled in extremes)
        ability = _ability(actor, action)
        return chance * damage / (4 if ability and ability.charges else 2)

    def heals(self, actor: Duelist, action: Action[Duelist]) -> bool:
        ability = _ability(actor, action)
        return bool(ability and ability.heals and action.aim not in AT_ENEMIES)

    def prepares(self, actor: Duelist, action: Action[Duelist]) -> bool:
        ability = _ability(actor, action)
        is_boost = bool(ability and ability.use == "boosting" and ability.modifiers)
        return is_boost or action.id == actions.RAMPAGE


TACTICS = Tactics({"simple": ArenaTactic}, "new summons, interposing and countering")
