"""How Arpijia is played in a forecast."""

from arpdesk.engine.prompts import AnyPrompt
from arpdesk.forecast.tactic import MAX_ACTIONS, Tactic, Tactics, TacticTable
from arpdesk.systems.arpijia.build.character import ArpijiaOptions
from arpdesk.systems.arpijia.play import abilities
from arpdesk.systems.arpijia.play.attack import attack
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.defence import Block, Evade
from arpdesk.systems.arpijia.tactics.weighing import WeighingTactic


class Careful(WeighingTactic):
    """Keeps AP back to evade, heals early, and fights whichever foe is at hand."""

    title = "Careful"
    text = "Banks AP to evade, heals early, and fights whichever foe is at hand."
    ap_weight, own_wounds_weight = 1.0, 1.0


class Aggressive(WeighingTactic):
    """Spends its AP on attacks, and evades or heals only at the last."""

    title = "Aggressive"
    text = "Spends its AP on attacks, and evades or heals only at the last."
    ap_weight, own_wounds_weight = 0.3, 0.15


class FocusFire(WeighingTactic):
    """Plays carefully, but always attacks the foe that is nearest to dropping."""

    title = "Focus fire"
    text = "Like Careful, but all go for the foe that is nearest to dropping."
    ap_weight, own_wounds_weight = 1.0, 1.0

    def order_targets(self, table: TacticTable, enemies: list[Creature]) -> list[Creature]:
        return sorted(enemies, key=lambda enemy: sum(self.rules.remaining(enemy)))


class Plain(Tactic[Creature, ArpijiaOptions]):
    """Makes only plain attacks. It is the baseline for the other tactics and for speed."""

    title = "Plain"
    text = "Makes plain attacks while it has the AP. It never stacks, evades or uses an ability."

    def take_turn(self, fight: ArpijiaFight, table: TacticTable, actor: Creature) -> None:
        for _ in range(MAX_ACTIONS):  # a stat block's first attack may be free, or limited
            plain = actor.stats.plain_attack
            is_spent = abilities.price(actor, plain) > actor.ap or plain.id in actor.used
            if is_spent or not actor.can_act:
                return
            if not (enemies := table.within_reach(actor, self.enemies(fight, actor))):
                return
            is_forced = actor.current.is_taunted and enemies[0].id in self.rules.must_attack(actor)
            target = enemies[0] if is_forced else table.any_of(enemies)
            attack(fight, table, actor, plain, (target,), 0)

    def answer(self, fight: ArpijiaFight, prompt: AnyPrompt) -> int | str:
        return 0 if type(prompt) in (Evade, Block) else super().answer(fight, prompt)


TACTICS = Tactics(
    {"careful": Careful, "aggressive": Aggressive, "focus": FocusFire, "plain": Plain},
    "changes of weapon, and Instants that cut in, unless to protect",
)
