"""How Tainted Arena is played in a forecast."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from arpdesk.engine.actions import AT_ENEMIES, Action
from arpdesk.engine.prompts import AnyPrompt
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.tainted_arena.build.character import ArenaOptions
from arpdesk.systems.tainted_arena.content import Ability, Item, Summon
from arpdesk.systems.tainted_arena.play import actions, conditions, hitting, reactions, summons
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.toolkit.simple_tactic import HORIZON, SimpleTactic


class ArenaTactic(SimpleTactic[Duelist, ArenaOptions]):
    """Rates attacks, boosts and summons by the damage that they deal or save."""

    text = "Boosts, then heals a friend in danger, summons, or makes its best attack on any foe."
    reaches_all = True

    def considered(self, fight: ArenaFight, actor: Duelist) -> Iterable[Action[Duelist]]:
        """One who holds a greater summon keeps its SP, since they are that summon's life."""
        listed = () if "offensive" in actor.done else self.rules.actions(fight, actor)
        if not summons.greater_summon_of(fight, actor):
            return listed
        dear = {id for id, ability in actor.abilities.items() if ability.sp or ability.upkeep}
        return (action for action in listed if action.id not in dear)

    def answer(self, fight: ArenaFight, prompt: AnyPrompt) -> int | str:
        who = fight.combatant(prompt.who.id)
        if prompt.id == reactions.REACTION and summons.greater_summon_of(fight, who):
            return 0
        return super().answer(fight, prompt)

    def comes_first(self, actor: Duelist, action: Action[Duelist]) -> bool:
        return action.cost == actions.BOOSTING or action.id.startswith(actions.STOP)

    def harm(self, actor: Duelist, action: Action[Duelist], target: Duelist) -> float:
        worth, ability = _blow(actor, action.id, target), actor.abilities.get(action.id)
        if ability and ability.runs_on_target:
            worth -= _chance(actor, action.id, target) * _benefit(ability, target, actor)
        return worth / 2 if ability and ability.charges else worth

    def aid(
        self,
        fight: ArenaFight,
        actor: Duelist,
        action: Action[Duelist],
        friend: Duelist,
        enemies: Sequence[Duelist],
    ) -> float:
        if action.id.startswith(actions.STOP):
            return bool(summons.greater_summon_of(fight, actor))
        if not (ability := actor.abilities.get(action.id)):
            return action.id == actions.RAMPAGE
        if ability.summons:
            return self._worth_of_calling(fight, actor, ability, enemies)
        return _benefit(ability, friend if ability.runs_on_target else actor, enemies[0])

    def heals(self, actor: Duelist, action: Action[Duelist]) -> bool:
        if ability := actor.abilities.get(action.id):
            return bool(ability.heals and action.aim not in AT_ENEMIES)
        potions = (pile for pile, item in actor.stats.character.owned(Item) if item.heals)
        return action.aim == "ally" and any(action.id == actions.USE + each.id for each in potions)

    def _worth_of_calling(
        self, fight: ArenaFight, actor: Duelist, ability: Ability, enemies: Sequence[Duelist]
    ) -> float:
        """A summon is worth its attacks, and the blows that it takes in the place of others."""
        entry = actor.stats.character.entry(ability.summons or "", Summon)
        summon = self._summon(actor, entry)
        dealt = _best_turn(summon, enemies)
        if not entry.greater:
            return HORIZON * dealt + (entry.ep + entry.lp) / 2
        # It turns on its side once the SP are gone, so they have to outlast the enemies.
        friends = [each for each in self.rules.standing(fight) if each.side == actor.side]
        by_others = sum(_best_turn(each, enemies) for each in friends if each is not actor)
        rounds = sum(max(1, each.left["ep"]) for each in enemies) / max(1, dealt + by_others)
        drain = sum(_best_turn(each, [summon]) for each in enemies) / len(friends)
        if actor.left["sp"] - ability.sp <= drain * max(1, rounds - 1):
            return 0
        return HORIZON * (dealt + drain) - (HORIZON - 1) * _best_turn(actor, enemies)

    def _summon(self, summoner: Duelist, entry: Summon) -> Duelist:
        """Return a summon as it would appear. Making one is slow, so each is kept."""
        if (key := (summoner.source_key, entry.id)) not in self._summons:
            made = self.rules.make_combatant(summoner.stats.character.stand_in(entry))
            self._summons[key] = replace(made, summon=entry.id)
        return self._summons[key]

    @cached_property
    def _summons(self) -> dict[tuple[str, str], Duelist]:
        return {}


def _chance(attacker: Duelist, id: str, target: Duelist) -> float:
    attack = attacker.attack(id)
    return hitting.percent_to_hit(attack, target.value("eva").value) / 100 if attack else 0


def _blow(attacker: Duelist, id: str, target: Duelist) -> float:
    """Estimate the damage of the attack with this id, from its least and its most."""
    if not (attack := attacker.attack(id)):
        return 0
    damage = sum(hitting.loss(attack, face, target) for face in (1, attack.die)) / 2
    return hitting.percent_to_hit(attack, target.value("eva").value) / 100 * damage


def _best_turn(attacker: Duelist, targets: Sequence[Duelist]) -> float:
    """Estimate the damage of the best attack that it can pay for and make at once."""

    def damage(id: str) -> float:
        ability = attacker.abilities.get(id)
        if ability and (ability.charges or attacker.objection_to(ability)):
            return 0
        struck = targets if ability and ability.aim == "enemies" else targets[:1]
        return sum(_blow(attacker, id, each) for each in struck)

    return max(map(damage, attacker.stats.sheet.attacks), default=0)


def _benefit(ability: Ability, bearer: Duelist, opponent: Duelist) -> float:
    """Estimate what an ability that runs on someone gains them in trading blows with another."""
    if not ability.runs or ability.boost_id in bearer.statuses:
        return 0
    changed = replace(bearer, statuses={**bearer.statuses}, particulars={**bearer.particulars})
    changed.gain(ability.boost_id, conditions.from_ability(ability))
    before, after = (
        _best_turn(who, [opponent]) - _best_turn(opponent, [who]) for who in (bearer, changed)
    )
    return (after - before) * min(HORIZON, ability.turns or HORIZON)


TACTICS = Tactics({"simple": ArenaTactic}, "items that restore SP, interposing and countering")
