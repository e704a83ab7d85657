"""Any commands, undo and restarts, in every game, against a model that remembers each state."""

from contextlib import suppress
from copy import deepcopy
from functools import cache
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine import commands, positions, waves
from arpdesk.engine.encounter import Encounter
from arpdesk.forecast.whole_turn import PlayWholeTurn, TakeOver
from arpdesk.storage.fights.encounter_file import Writer, decode
from tests.table import random_step, switched


@cache
def examples(id):
    game = systems.system(id)
    return systems.examples(game, switched(game, True))[:4]


def by_hand(chance, encounter):
    rules, fight = encounter.rules, encounter.fight
    who = chance.choice(fight.combatants)
    ids, on = [who.id], chance.random() < 0.5
    pool, toggle = chance.choice([*rules.pools(who)]), chance.choice(rules.toggles(fight, who))
    where = {id: str(chance.choice(list(p.choices))) for id, p in rules.position_parts.items()}
    return chance.choice(
        [
            commands.Edit(who.id, {pool: chance.choice([0, 1, 7, 9999])}, {toggle.id: on}),
            commands.Edit(who.id, life=chance.choice(rules.life_states), name="Stranger"),
            commands.Flee(ids, on),
            commands.Hide(ids, on),
            commands.Join([who.source_key], 1),
            commands.KeepOrder(on),
            commands.PlayOutDying(ids),
            commands.Remove(ids),
            commands.Reorder(who.id, chance.randrange(5)),
            commands.Rest(who.id, 2),
            waves.AddToWave([who.source_key], round=chance.randrange(4), hidden=on),
            waves.BringIn(2),
            commands.SetStandingAnswer(ids, "dice", "program" if on else "ask"),
            commands.SetTreasure(Treasure(money=chance.randrange(99))),
            commands.Tie([each.id for each in fight.combatants if each.side == who.side], on),
            PlayWholeTurn([each.id for each in fight.combatants if not each.is_pc]),
            TakeOver(),
            positions.Place(ids, where),
            positions.PlaceWave(2, where),
            commands.Together([commands.Edit(who.id, {pool: 1}), commands.Hide(ids, on)]),
        ]
    )


class FightMachine(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.encounter = encounter = Encounter(game, "Model", switched(game, True), seed="1")
        for character, side in zip(examples(game.id), ["party", "foes"] * 2, strict=False):
            character = character.model_copy(update={"kind": "npc"} if side == "foes" else {})
            encounter.do("join", commands.Join([encounter.add_source(character)], side=side))
        encounter.do("start", commands.Start())
        self.writer, self.first = Writer(encounter), encounter.position
        self.model, self.place = [self.seen()], 0

    def seen(self):
        encounter, waiting = self.encounter, self.encounter.state.open
        asked = waiting and (waiting.key, waiting.question, waiting.program_roll)
        return encounter.fight.copy(), encounter.log, deepcopy(encounter.state.offers), asked

    def attempt(self, change):
        with suppress(Refusal):
            change()
            self.place += 1
            self.model[self.place :] = [self.seen()]

    @rule(seed=st.integers(0, 999))
    def play(self, seed):
        chance = Random(seed)
        for _ in range(4):
            if self.encounter.fight.active or self.encounter.state.open:
                self.attempt(lambda: random_step(chance, self.encounter))
            else:
                self.attempt(lambda: self.encounter.do("next", commands.EndTurn()))

    @rule(seed=st.integers(0, 999))
    def intervene(self, seed):
        self.attempt(lambda: self.encounter.do("by hand", by_hand(Random(seed), self.encounter)))

    @rule(steps=st.integers(-6, 3))
    def undo_or_redo(self, steps):
        self.place = max(0, min(self.place + steps, len(self.model) - 1))
        self.encounter.go_to(self.first + self.place)

    @rule()
    def restart(self):
        self.encounter = decode(self.writer.encode())
        self.writer = Writer(self.encounter)

    @invariant()
    def is_as_the_model_remembers(self):
        assert (self.seen(), self.encounter.notice) == (self.model[self.place], "")
        assert len(self.encounter.history) == self.first + len(self.model)
        self.writer.encode()  # the window saves after every step

    @invariant()
    def has_its_pools_in_range(self):
        rules = self.encounter.rules
        for combatant in self.encounter.fight.combatants:
            for pool in rules.pools(combatant).values():
                assert rules.min_pool_value <= pool.current <= pool.max, (combatant.name, pool)


@pytest.mark.parametrize("id", systems.installed())
def test_a_fight_matches_its_model(id):
    game = systems.system(id)
    quick = settings(max_examples=10, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: FightMachine(game), settings=quick)
