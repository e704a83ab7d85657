"""The commands on a selection, through their widgets."""

import pytest
from PySide6.QtWidgets import QDialog

from arpdesk import systems
from arpdesk.gui.roster import upkeep
from arpdesk.gui.widgets import progress
from tests.support import choose, click, dialog, edited, make, type_in

pytestmark = pytest.mark.skipif(len(systems.installed()) < 5, reason="it mixes all five games")


@pytest.fixture
def window(start):
    window = start()
    window.said = []
    window.session.said.connect(window.said.append)
    return window


def add(window, *characters):
    window.session.campaign.add("add", characters)
    return [character.id for character in characters]


def sheets(window, ids):
    return [systems.sheet_of(window.session.campaign.character(id)) for id in ids]


def last_step(window):
    return window.session.campaign.history.done[-1].label


def with_(character, **fields):
    return edited(character, lambda c: [setattr(c, name, v) for name, v in fields.items()])


def test_levelling_a_mixed_selection_is_one_step(window):
    ids = add(
        window,
        make("Gob", lineage="Goblin", level=2, kind="npc"),
        make("Vesna", "arcanist", race="Human", xp=200),
        make("Gull", "arcanis", hull="Scout"),
        make("Garrick", "tainted-arena", race="Human", primary="Warrior", xp=50),
    )
    before = sheets(window, ids)
    upkeep.LevelDialog(window.session, window, ids).open()
    type_in(dialog(window).amounts["Level"], "2")
    type_in(dialog(window).amounts["XP"], "40")
    assert "Health 80 → 130" in dialog(window).preview.rows[0].detail
    click(dialog(window).ok)

    after = sheets(window, ids)
    summaries = ["Level 4 Goblin", "Human, 240 XP", "Scout, crew of 0", "Human Warrior 2"]
    assert [sheet.summary for sheet in after] == summaries
    assert "50 XP to spend" in after[3].lines[-1].text
    assert window.said == ["Levelled up 3 characters. Left out: Gull (does not advance)."]
    assert last_step(window) == "level up 3 characters"
    window.action("undo").trigger()
    assert sheets(window, ids) == before


def test_setting_xp_never_goes_below_what_is_spent(window):
    ids = add(window, make("Dorn", "arcanist", race="Human", xp=300, strength=14))
    upkeep.LevelDialog(window.session, window, ids).open()
    choose(dialog(window).how, "Set to")
    click(dialog(window).ok)
    assert sheets(window, ids)[0].summary == "Human, 130 XP"


def test_rest_leaves_out_the_dead_and_repair_mends_armor_and_ships(window):
    def dent(hero):
        hero.health_lost, hero.gear[0].broken = 30, True

    ids = add(
        window,
        edited(make("Terron", head="heavy"), dent),
        with_(make("Sera", "illevar"), lost={"hp": 5}),
        with_(make("Azar", "tainted-arena"), lost={"ep": 30, "lp": 10}),
        with_(make("Gull", "arcanis", hull="Scout"), lost={"hp": 25}),
    )
    upkeep.RestDialog(window.session, window, ids).open()
    click(dialog(window).fully)
    type_in(dialog(window).minutes, "12")
    click(dialog(window).ok)
    assert [sheet.life.current for sheet in sheets(window, ids)] == [32, 20, 0, 35]
    assert window.said[-1].startswith(
        "Rested 2 characters. Left out: Azar (the dead cannot rest); Gull (a ship"
    )

    upkeep.repair(window.session, window, ids)
    terron, *_, gull = sheets(window, ids)
    assert (terron.pools["head"].current, gull.life.current) == (20, 60)
    assert "Sera, Azar (nothing wears out in their game)" in window.said[-1]
    upkeep.repair(window.session, window, ids[:1])
    assert window.said[-1] == "Nothing was changed. Left out: Terron (no change)."
    assert last_step(window) == "repair 2 characters"


def test_money_is_given_and_taken_and_an_item_goes_to_its_own_game(window):
    ids = add(window, make("Wren", money=5), make("Sera", "illevar"), make("Ilu", "arcanist"))

    def award(search, amount):
        upkeep.AwardDialog(window.session, window, ids).open()
        type_in(dialog(window).search, search)
        type_in(dialog(window).amount, amount)
        click(dialog(window).ok)
        return [window.session.campaign.character(id) for id in ids]

    assert [c.money for c in award("money", "120")[:2]] == [125, 120]
    assert window.said[-1] == "Gave 120 Money to 3 characters."
    assert [c.money for c in award("money", "-122")[:2]] == [3, 120]
    assert window.said[-1].startswith("Took 122 Money from Wren. Left out: Sera, Ilu (too little")
    assert [c.money for c in award("money", "999999")[:2]] == [1_000_002, 1_000_119]
    assert [[g.count for g in c.gear] for c in award("tonic", "3")] == [[], [3], []]
    assert last_step(window) == "give Tonic ×3 to Sera"


def test_a_game_without_items_still_has_a_purse(window):
    upkeep.AwardDialog(window.session, window, add(window, make("Corin", "arcanis"))).open()
    assert [row.title for row in dialog(window).prizes.rows] == ["Money"]


def test_cancelling_long_work_changes_nothing(window, monkeypatch):
    monkeypatch.setattr(progress, "SHOW_AFTER", -1)
    monkeypatch.setattr(progress.Progress, "show", QDialog.reject)
    ids = add(window, *(with_(make(f"N{n}"), health_lost=9) for n in range(3)))
    upkeep.RestDialog(window.session, window, ids).open()
    click(dialog(window).ok)
    assert last_step(window) == "add" and {s.life.current for s in sheets(window, ids)} == {41}
