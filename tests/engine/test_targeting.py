"""One function says who can be a target, and the rules, the buttons and the tactics agree."""

from random import Random

import pytest

from arpdesk import systems
from arpdesk.engine import targeting
from arpdesk.engine.acting import AgainstTheRules, take_action
from arpdesk.engine.commands import Edit, Flee
from arpdesk.forecast.simulation import Simulation
from arpdesk.gui.combat.aiming import candidates
from tests.arpijia.fights import duel_of, foe
from tests.support import make


@pytest.fixture
def table():
    table = duel_of(make("Hero", items="Healing potion"))
    for name, life in {"Dying foe": "dying", "Beaten foe": "out", "Dead foe": "dead"}.items():
        table.join(foe(name))
        table.do(Edit(table[name].id, life=life))
    table.join(foe("Runaway"))
    table.join(make("Friend"))
    return table.do(Flee([table["Runaway"].id], on=True))


@pytest.mark.parametrize(
    ("action", "legal"),
    [("Plain attack", {"Foe", "Dying foe"}), ("Healing potion", {"Hero", "Friend"})],
)
def test_the_rules_refuse_exactly_the_targets_that_are_not_legal(table, action, legal):
    rules, fight, hero = table.encounter.rules, table.encounter.fight, table["Hero"]
    card = next(each for each in rules.actions(fight, hero) if each.name == action)
    assert {c.name for c in targeting.legal_targets(rules, fight, hero, card.id, card.aim)} == legal
    assert {c.name for c in candidates(table.encounter, hero, card)} <= legal
    for name in (combatant.name for combatant in fight.combatants):
        if name not in legal:
            with pytest.raises(AgainstTheRules, match=name):
                table.use(action, at=name)
        table.use(action, at=name, allowed_by_gm=name not in legal).encounter.undo()


def test_a_tactic_takes_only_actions_that_the_rules_allow(monkeypatch):
    """The tactic skips the checks for speed. Here its every plan goes through them."""
    game, plans = systems.system("arpijia"), []
    everyone = systems.examples(game, game.options())
    simulation = Simulation.between(game, game.options(), everyone, Random(1).sample(everyone, 6))

    def checked(fight, table, plan):
        plans.append(plan)
        take_action(simulation.rules, fight, table, plan)

    unchecked = simulation.run(1, range(6))
    monkeypatch.setattr("arpdesk.systems.arpijia.tactics.weighing.use_technique", checked)
    assert simulation.run(1, range(6)) == unchecked and len(plans) > 100
