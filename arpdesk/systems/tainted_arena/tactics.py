"""How Tainted Arena is played in a forecast."""

from arpdesk.core.combat.rules import Move
from arpdesk.core.forecast.simple import Simple
from arpdesk.core.forecast.tactic import Tactics
from arpdesk.systems.tainted_arena.combat import deeds, hitting
from arpdesk.systems.tainted_arena.combat.hitting import Duelist
from arpdesk.systems.tainted_arena.content import Ability


def _ability(actor: Duelist, move: Move) -> Ability | None:
    return next((each for each in actor.kit.character.abilities if each.id == move.id), None)


class Plain(Simple[Duelist]):
    text = "Boosts itself, heals a friend in danger, or else makes its best attack on any foe."

    def harm(self, actor: Duelist, move: Move, target: Duelist) -> float:
        if not (blow := deeds.blows_of(actor).get(move.id)):
            return 0
        chance = hitting.percent_to_hit(blow, target) / 100
        damage = sum(hitting.dealt(target, n + blow.bonus, blow.element)[0] for n in (1, blow.die))
        ability = _ability(actor, move)
        return chance * damage / (4 if ability and ability.charges else 2)

    def mends(self, actor: Duelist, move: Move) -> bool:
        ability = _ability(actor, move)
        return bool(ability and ability.heals and not move.aim.startswith("enem"))

    def prepares(self, actor: Duelist, move: Move) -> bool:
        ability = _ability(actor, move)
        is_boost = bool(ability and ability.use == "boosting" and ability.modifiers)
        return is_boost or move.id == "rampage"


TACTICS = Tactics({"simple": Plain}, "new summons, interposing and countering")
