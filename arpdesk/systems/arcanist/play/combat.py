"""Arcanist's rules of play, as the engine calls them."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.text import look_up, percent, signed
from arpdesk.engine.actions import Plan
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.rules import ASK_NEVER_ALWAYS, DICE, StandingAnswer, Toggle
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.build.derive import derive, weapons_of
from arpdesk.systems.arcanist.content import READY, EnergyShield
from arpdesk.systems.arcanist.play import actions, attack, numbers
from arpdesk.systems.arcanist.play.numbers import ArcanistFight, Fighter, Shot
from arpdesk.toolkit.pool_combat import PoolCombatRules

LASTING_WOUNDS = {f"wound_{face}": face for face in rules.WOUNDS if face not in rules.PASSING}
SET_BY_GM = {
    attack.UNAWARE: ("Unaware", "Declares no defence."),
    attack.STAGGERED: ("Staggered", "A block costs −3."),
    numbers.FULL_COVER: ("Full cover", "Cannot be shot directly, or attack."),
    attack.STUNNED: ("Stunned", "Loses the next turn."),
    attack.KNOCKED_DOWN: ("Knocked down", "Loses the next move."),
}
SET_BY_RULES = {
    attack.UNHARMED: ("Unharmed", "Takes no damage until its next turn."),
    attack.DYING: ("Turns to live", "Dies unless its mortal injury is treated."),
    actions.ATTACK_SPENT: ("Next attack spent", "Has made an opportunity attack."),
    actions.WATCHING: ("Watching", "Has focused on someone who moved."),
}


class ArcanistCombat(PoolCombatRules[Fighter, ArcanistOptions, Arcanist]):
    """Connects the engine to Arcanist's rules of play, which are in the modules beside this one."""

    combatant = Fighter
    lasting = ("health",)
    standing_answers: ClassVar = {
        "dice": DICE,
        "defence": StandingAnswer("Defend", ASK_NEVER_ALWAYS | {"always": "As best it can"}),
    }
    quick_foe_fields: ClassVar = {"health": 20, "melee": 9, "dodge": 7}
    life_states = ("up", "unconscious", "dead")
    typed_hint = "−6, −6 melee, −6 direct, +5"
    boost_label = "Metres"
    statuses = SET_BY_GM | SET_BY_RULES

    list_actions = staticmethod(actions.list_actions)

    def make_combatant(self, character: Arcanist) -> Fighter:
        fighter = self.from_sheet(character, derive(character))
        fighter.dead = character.dead
        attack.set_wounds(fighter, list(character.wounds))
        return fighter

    def restore_stats(self, combatant: Fighter, fresh: Fighter) -> None:
        if combatant.wounds != fresh.wounds:
            attack.set_wounds(fresh := fresh.copy(), combatant.wounds)
        super().restore_stats(combatant, fresh)

    def old_ids(self, characters: Iterable[Arcanist]) -> dict[str, str]:
        ids = {"it moved": "approach", "straight at me": "straight"}
        for who in characters:
            ids |= {skill: skill.lower() for skill in who.skills}
            ids[f"Watching {who.name}"] = f"{actions.WATCHING} {who.name}"
        rolls = "attack", "check", "wound check", *rules.DEFENCE_PENALTIES
        texts = ["wound check", "as it is", "as it did", "opportunity attack"]
        texts += [*(f"{roll} again" for roll in rolls), *map(str.title, rules.SIX)]
        ids |= {text: text.lower().replace(" ", "_") for text in texts}
        ids |= {rules.WOUNDS[face].name: id for id, face in LASTING_WOUNDS.items()}
        ids |= {"reroll at +4": "reroll", "cancel it": "cancel"}
        return ids | {name: id for id, (name, _) in self.statuses.items()}

    def state(self, combatant: Fighter) -> str:
        return "" if combatant.is_up else "Dead" if combatant.dead else "Unconscious"

    def is_dead(self, combatant: Fighter) -> bool:
        return combatant.dead

    def is_dying(self, combatant: Fighter) -> bool:
        return attack.DYING in combatant.statuses and not combatant.dead

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.is_up or self.is_dying(combatant)

    def status_name(self, combatant: Fighter, id: str) -> str:
        kind, _, name = id.partition(" ")
        is_watching = name and kind == actions.WATCHING
        return f"Watching {name}" if is_watching else super().status_name(combatant, id)

    def tags(self, combatant: Fighter) -> list[str]:
        penalty = sum(each.amount for each in combatant.penalties)
        wounds = [rules.WOUNDS[n].name for n in combatant.wounds if n != rules.UNCONSCIOUS]
        penalties = [f"Attacks {signed(penalty)}"] if penalty else []
        return [*penalties, *super().tags(combatant), *wounds]

    def write_back(self, fight: ArcanistFight, combatant: Fighter, character: Arcanist) -> None:
        super().write_back(fight, combatant, character)
        character.wounds, character.dead = list(combatant.wounds), combatant.dead
        if combatant.maximum("protagonist"):
            character.protagonist_points = combatant.left["protagonist"]

    def initiative(self, combatant: Fighter) -> tuple[int, ...]:
        return -combatant.stat("dexterity"), combatant.joined

    def start_turn(self, fight: ArcanistFight, table: Table, combatant: Fighter) -> None:
        combatant.moved, combatant.reacted = 0, ()
        ending = attack.UNHARMED, actions.WATCHING
        for id in [id for id in combatant.statuses if id.partition(" ")[0] in ending]:
            del combatant.statuses[id]
        shields = combatant.stats.character.things(EnergyShield, READY)
        combatant.change(table, "energy", max((shield.recharge for shield in shields), default=0))
        if combatant.statuses.pop(attack.STUNNED, None) is not None:
            combatant.done |= {"move": 1, "action": 1}
            table.note("Stunned, and loses the turn")
        if combatant.statuses.pop(attack.KNOCKED_DOWN, None) is not None:
            combatant.done["move"] = 1
            table.note("Knocked down, and loses the move")

    def end_turn(self, fight: ArcanistFight, table: Table, combatant: Fighter) -> None:
        """End the penalties of its defences, and count a mortal injury down."""
        super().end_turn(fight, table, combatant)
        combatant.penalties = [p._replace(fresh=False) for p in combatant.penalties if p.fresh]
        combatant.statuses.pop(actions.ATTACK_SPENT, None)
        if attack.DYING in combatant.statuses:
            combatant.statuses[attack.DYING] -= 1
            if combatant.statuses[attack.DYING] <= 0:
                combatant.dead = True
                del combatant.statuses[attack.DYING]
                table.note(f"{combatant.name} dies of the mortal injury", combatant)

    def preview(self, fight: ArcanistFight, plan: Plan[Fighter]) -> dict[str, str]:
        equal = fight.options.equal_succeeds
        if plan.action == "move":
            return {"Metres": str(plan.boost), "To attacks on it": signed(-plan.boost)}
        if plan.action == "check":
            chance = rules.chance(actions.check_number(plan).value, equal)
            return {"Chance": f"{percent(chance)} ({chance})"}
        weapons = {weapon.id: weapon for weapon in weapons_of(plan.actor.stats.character)}
        if plan.action not in weapons or not plan.targets:
            return {}
        shot = Shot.of(plan.circumstances, target := plan.targets[0])
        return numbers.odds(plan.actor, weapons[plan.action], target, shot, "", equal).summary

    def odds(
        self,
        attacker: Arcanist,
        target: Arcanist,
        choices: Mapping[str, str],
        options: ArcanistOptions,
    ) -> Odds:
        chosen = choices_of(choices, "defense", "cover", "concealment", "distance", "moved")
        weapon = self.named_attack(chosen, weapons_of(attacker))
        actor, defender = self.make_combatant(attacker), self.make_combatant(target)
        names = {name: name for name in rules.DEFENCE_PENALTIES}
        defence = look_up(chosen["defense"], names, "defense") if "defense" in chosen else ""
        if defence and defence not in numbers.defences(defender, weapon):
            raise Refusal(f"{target.name} cannot {defence} {weapon.name}.")
        defence = "" if defence == "dodge" and weapon.area else defence  # it is still inside
        shot = Shot.of(chosen, defender)
        return numbers.odds(actor, weapon, defender, shot, defence, options.equal_succeeds)

    def hurt(
        self, fight: ArcanistFight, table: Table, target: Fighter, amount: int, words: str
    ) -> None:
        """Apply typed damage, which is ranged unless the words say "melee" or "direct"."""
        kinds = {kind: kind for kind in ("ranged", "melee", "direct")}
        if (kind := look_up(words or "ranged", kinds, "kind of damage")) == "direct":
            attack.lose_health(fight, table, target, amount)
        else:
            attack.take_damage(fight, table, target, amount, kind == "melee", blocked=False)

    def set_life(self, fight: ArcanistFight, combatant: Fighter, life: str) -> None:
        combatant.dead = life == "dead"
        self.toggle(fight, combatant, f"wound_{rules.UNCONSCIOUS}", life == "unconscious")

    def toggles(self, fight: ArcanistFight, combatant: Fighter) -> list[Toggle]:
        listed = [t for t in super().toggles(fight, combatant) if t.on or t.id in SET_BY_GM]
        wounds = ((id, rules.WOUNDS[n], n in combatant.wounds) for id, n in LASTING_WOUNDS.items())
        return listed + [Toggle(id, wound.name, wound.text, on) for id, wound, on in wounds]

    def toggle(self, fight: ArcanistFight, combatant: Fighter, id: str, on: bool) -> None:
        """The GM may also type a wound's name."""
        if not (
            wound := (
                LASTING_WOUNDS | {rules.WOUNDS[n].name: n for n in LASTING_WOUNDS.values()}
            ).get(id)
        ):
            super().toggle(fight, combatant, id, on)
        elif on != (wound in (wounds := list(combatant.wounds))):
            (wounds.append if on else wounds.remove)(wound)
            attack.set_wounds(combatant, wounds)


RULES = ArcanistCombat()
