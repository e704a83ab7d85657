"""In every game, the inspector sets any pool, state, side, name, condition and number."""

import pytest

from arpdesk import systems
from tests.support import choose, click, dialog, type_in


@pytest.mark.parametrize("id", systems.installed())
def test_everything_about_a_combatant_can_be_set(start, id):
    window = start()
    click(window.show_combat)
    page, game = window.combat, window.session.campaign.game(id)
    controller, inspector = page.controller, page.inspector
    controller.show_new(id)
    source = systems.examples(game, game.options())[0]
    controller.change(lambda encounter: controller.setup.join(encounter, [source], copies=1))
    page.order.selectAll()
    rules = controller.rules

    def who():
        return controller.fight.combatants[0]

    pools = {pool_id: pool for pool_id, pool in rules.pools(who()).items() if pool.max}
    boxes = [inspector.life, *(tile.box for tile in inspector.pools.shown)]
    for (pool_id, pool), box in zip(pools.items(), boxes, strict=True):
        if pool_id != "dying":
            type_in(box, str(wanted := min(pool.max, 1 + (pool.current == 1))), enter=True)
            assert rules.pools(who())[pool_id].current == wanted
    type_in(inspector.name, "Stranger", enter=True)
    choose(inspector.side, "Foes")
    assert (who().name, who().side) == ("Stranger", "foes")

    known = rules.toggles(controller.fight, who())[0].name
    for name in (known, "Soaked"):
        click(inspector.add_condition)
        type_in(dialog(window).search, name, enter=True)
    assert {known, "Soaked"} == {t.name for t in rules.toggles(controller.fight, who()) if t.on}
    for _ in range(2):
        click(inspector.conditions.shown[0].remove)
    assert not rules.conditions(controller.fight, who())

    before = rules.attributes(who())
    for tile in inspector.block.numbers.shown:
        if (text := tile.box.text()).isdecimal():
            type_in(tile.box, str(int(text) + 1), enter=True)
    assert rules.attributes(who()) != before
    click(inspector.reset)
    assert rules.attributes(who()) == before
    for state in (*rules.life_states[1:], "up"):
        choose(inspector.state, state.title())
        assert rules.is_up(who()) == (state == "up")
