"""Making NPCs, through the dialog's widgets."""

import pytest

from arpdesk import systems
from arpdesk.gui.roster.npc_dialog import NpcDialog
from tests.support import choose, click, click_row, dialog, make, type_in

pytestmark = pytest.mark.skipif(len(systems.installed()) < 5, reason="it uses several games")


@pytest.fixture
def controller(start):
    return start()


def sheets(window, ids):
    return [systems.sheet_of(window.session.campaign.character(id)) for id in ids]


def open_npcs(controller, added, search):
    NpcDialog(
        controller.session, controller, controller.session.campaign.game("arpijia"), added.extend
    ).open()
    type_in(dialog(controller).search, search)
    return dialog(controller)


def test_the_npcs_previewed_are_those_added_and_a_seed_brings_them_back(controller):
    form = open_npcs(controller, added := [], "gob")
    type_in(form.seed, "77")
    shown = form.preview.rows
    click(form.reroll)
    assert form.preview.rows != shown
    type_in(form.seed, "77")
    type_in(form.tags, "ambush, old mill")
    click(form.ok)

    made = sheets(controller, added)
    assert [(s.name, s.summary) for s in made] == [(row.title, row.note) for row in shown]
    assert sorted(s.summary for s in made) == [f"Level {n} Goblin" for n in (2, 2, 3, 3, 4, 4)]
    assert controller.session.campaign.character(added[0]).tags == ["ambush", "old mill"]
    assert controller.session.campaign.history.done[-1].label == "add 6 NPCs from Goblin"
    controller.action("undo").trigger()
    assert controller.session.campaign.roster() == []


def test_a_gms_own_template_is_offered_and_numbers_go_on(controller):
    warden = make("<b>Warden", class_="Ranger", level=3)
    warden.template = True
    controller.session.campaign.add("add", [warden, make("<b>Warden 1")])
    form = open_npcs(controller, added := [], "")
    assert form.templates.rows[0].title == "<b>Warden" and form.minimum.value() == 3
    type_in(form.count, "2")
    click(form.numbered)
    click(form.ok)
    assert [(s.name, s.problems) for s in sheets(controller, added)] == [
        ("<b>Warden 2", []),
        ("<b>Warden 3", []),
    ]


def test_another_game_has_its_own_measure_and_a_ship_none(controller):
    form = open_npcs(controller, [], "no such thing")
    assert not form.ok.isEnabled() and form.preview.rows == []
    form.search.clear()
    choose(form.games, "Arcanis")
    assert form.unit.text() == "&Points" and form.minimum.isEnabled()
    click_row(form.templates, "Warship")
    assert not form.minimum.isEnabled() and "crew of" in form.preview.rows[0].note


@pytest.mark.parametrize(
    ("typed", "who", "levels"),
    [
        ("Six goblins, levels 2 to 4", "Goblin", [2, 2, 3, 3, 4, 4]),
        ("2 werewolves of level 9", "Werewolf", [9, 9]),
        ("3x goblin lvl 5-7", "Goblin", [5, 6, 7]),
    ],
)
def test_the_search_takes_a_whole_order(controller, typed, who, levels):
    click(open_npcs(controller, added := [], typed).ok)
    assert sorted(s.summary for s in sheets(controller, added)) == [
        f"Level {n} {who}" for n in levels
    ]
