"""How Tainted Arena is played in a forecast."""

from arpdesk.engine.rules import Move
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.tainted_arena.content import Ability
from arpdesk.systems.tainted_arena.play import actions, hitting
from arpdesk.systems.tainted_arena.play.hitting import Duelist
from arpdesk.toolkit.simple_tactic import SimpleTactic


def _ability(actor: Duelist, move: Move) -> Ability | None:
    return next((each for each in actor.stats.character.abilities if each.id == move.id), None)


class Plain(SimpleTactic[Duelist]):
    text = "Boosts itself, heals a friend in danger, or else makes its best attack on any foe."

    def harm(self, actor: Duelist, move: Move, target: Duelist) -> float:
        if not (blow := actions.blows_of(actor).get(move.id)):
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
