"""How Tainted Arena is played in a forecast."""

from arpdesk.engine.actions import AT_ENEMIES, Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.tainted_arena.build.character import ArenaOptions
from arpdesk.systems.tainted_arena.play import actions, hitting
from arpdesk.systems.tainted_arena.play.combatant import Duelist
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArenaTactic(SimpleTactic[Duelist, ArenaOptions]):
    """Rates an attack by its chance and its middling damage, halved if it has to charge."""

    text = "Boosts itself, heals a friend in danger, or else makes its best attack on any foe."

    def harm(self, actor: Duelist, action: Action[Duelist], target: Duelist) -> float:
        if not (attack := actor.attack(action.id)):
            return 0
        chance = hitting.percent_to_hit(attack, target.value("eva").value) / 100
        damage = sum(hitting.loss(attack, face, target) for face in (1, attack.die))
        ability = actor.abilities.get(action.id)
        return chance * damage / (4 if ability and ability.charges else 2)

    def heals(self, actor: Duelist, action: Action[Duelist]) -> bool:
        ability = actor.abilities.get(action.id)
        return bool(ability and ability.heals and action.aim not in AT_ENEMIES)

    def prepares(self, actor: Duelist, action: Action[Duelist]) -> bool:
        if not (ability := actor.abilities.get(action.id)):
            return action.id == actions.RAMPAGE
        is_boost = ability.use == "boosting" and ability.runs and action.aim not in AT_ENEMIES
        return is_boost and ability.boost_id not in actor.statuses


TACTICS = Tactics({"simple": ArenaTactic}, "new summons, items, interposing and countering")
