"""How Arcanis is played in a forecast."""

from collections.abc import Iterable, Sequence

from arpdesk.engine.actions import AT_ENEMIES, Action, Plan
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanis.build.character import ArcanisOptions
from arpdesk.systems.arcanis.build.derive import declared
from arpdesk.systems.arcanis.play import actions, attacks, hitting
from arpdesk.systems.arcanis.play.hitting import ArcanisFight, Fighter
from arpdesk.systems.arcanis.rules import WEAPON, same_type
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanisTactic(SimpleTactic[Fighter, ArcanisOptions]):
    """Heals, or attacks in the way that gets the most damage through for each action."""

    text = "Heals a friend in danger, or else attacks any foe with what it is weakest to."

    def considered(self, fight: ArcanisFight, actor: Fighter) -> Iterable[Action[Fighter]]:
        who = actor.stats.character
        if not (attacks.actions_left(actor) or who.block or who.hull):
            return ()
        if who.healer or (who.block and who.block.powers) or actor.state:
            return self.rules.actions(fight, actor)
        return attacks.attack_actions(fight, actor)

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        return _best_way(actor, action, [target])[0]

    def refined(self, plan: Plan[Fighter], action: Action[Fighter]) -> Plan[Fighter]:
        if action.aim not in AT_ENEMIES or not (action.max_boost or action.circumstances):
            return plan
        _, joined, type = _best_way(plan.actor, action, plan.targets)
        named = {} if type == WEAPON else {"with": type}
        return plan._replace(boost=joined - 1, circumstances=named)

    def heals(self, actor: Fighter, action: Action[Fighter]) -> bool:
        powers = actor.stage.block.powers if actor.stage else ()
        healing = (actions.id_of(power) for power in powers if actions.healing_of(power))
        return action.id == actions.HEAL or action.id in healing


def _best_way(
    actor: Fighter, action: Action[Fighter], targets: Sequence[Fighter]
) -> tuple[float, int, str]:
    """Return the most damage for an action, with the attacks joined and the type that give it.

    A resistance counts once for each attack, so joining them pays against it and nowhere else.
    """
    [attack] = (each for each in attacks.attacks_of(actor) if each.id == action.id)

    def for_an_action(joined: int, type: str) -> float:
        parts = attacks.damage_of(actor, attack, joined, type)
        through = ((sum(hitting.resisted(t, *part).value for part in parts), t) for t in targets)
        useful = sum(n if joined == 1 else min(n, t.left["hp"] + 1) for n, t in through)
        return useful / max(1, attack.line.cost * joined)

    # Nothing resists a weapon, so another type is worth trying only on a vulnerability.
    kinds = [declared(each.stats.character, each.stage) for each in targets]
    weak = [name for each in kinds for name in each["vulnerable"]]
    choice = action.circumstances.get("with") if weak else None
    offered = map(str, choice.choices) if choice else ()
    types = [WEAPON, *(type for type in offered if any(same_type(type, name) for name in weak))]
    can_be_resisted = any(part.type != WEAPON for part in attack.line.damage)
    counts = sorted({1, max(1, attack.most_joined)}) if can_be_resisted else [1]
    ways = ((for_an_action(joined, type), joined, type) for type in types for joined in counts)
    return max(ways, key=lambda way: way[0])


TACTICS = Tactics({"simple": ArcanisTactic}, "shields, blocks, bandages and a ship's manoeuvres")
