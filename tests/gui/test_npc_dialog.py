"""Making NPCs, through the dialog's widgets."""

import pytest

from arpdesk import systems
from arpdesk.gui.roster.npc_dialog import NpcDialog
from tests.support import choose, click, click_row, dialog, make, type_in

pytestmark = pytest.mark.skipif(len(systems.installed()) < 5, reason="it uses several games")


@pytest.fixture
def desk(start):
    return start()


def sheets(window, ids):
    return [systems.sheet_of(window.session.campaign.character(id)) for id in ids]


def open_npcs(desk, added, search):
    NpcDialog(desk.session, desk, desk.session.campaign.game("arpijia"), added.extend).open()
    type_in(dialog(desk).search, search)
    return dialog(desk)


def test_the_npcs_previewed_are_those_added_and_a_seed_brings_them_back(desk):
    form = open_npcs(desk, added := [], "gob")
    type_in(form.seed, "77")
    shown = form.preview.rows
    click(form.reroll)
    assert form.preview.rows != shown
    type_in(form.seed, "77")
    type_in(form.tags, "ambush, old mill")
    click(form.ok)

    made = sheets(desk, added)
    assert [(s.name, s.summary) for s in made] == [(row.title, row.note) for row in shown]
    assert sorted(s.summary for s in made) == [f"Level {n} Goblin" for n in (2, 2, 3, 3, 4, 4)]
    assert desk.session.campaign.character(added[0]).tags == ["ambush", "old mill"]
    assert desk.session.campaign.history.done[-1].label == "add 6 NPCs from Goblin"
    desk.action("undo").trigger()
    assert desk.session.campaign.roster() == []


def test_a_gms_own_template_is_offered_and_numbers_go_on(desk):
    warden = make("<b>Warden", class_="Ranger", level=3)
    warden.template = True
    desk.session.campaign.add("add", [warden, make("<b>Warden 1")])
    form = open_npcs(desk, added := [], "")
    assert form.templates.rows[0].title == "<b>Warden" and form.least.value() == 3
    type_in(form.count, "2")
    click(form.numbered)
    click(form.ok)
    assert [(s.name, s.problems) for s in sheets(desk, added)] == [
        ("<b>Warden 2", []),
        ("<b>Warden 3", []),
    ]


def test_another_game_has_its_own_measure_and_a_ship_none(desk):
    form = open_npcs(desk, [], "no such thing")
    assert not form.ok.isEnabled() and form.preview.rows == []
    form.search.clear()
    choose(form.games, "Arcanis")
    assert form.measure.text() == "&Points" and form.least.isEnabled()
    click_row(form.templates, "Warship")
    assert not form.least.isEnabled() and "crew of" in form.preview.rows[0].note


@pytest.mark.parametrize(
    ("typed", "who", "levels"),
    [
        ("Six goblins, levels 2 to 4", "Goblin", [2, 2, 3, 3, 4, 4]),
        ("2 werewolves of level 9", "Werewolf", [9, 9]),
        ("3x goblin lvl 5-7", "Goblin", [5, 6, 7]),
    ],
)
def test_the_search_takes_a_whole_order(desk, typed, who, levels):
    click(open_npcs(desk, added := [], typed).ok)
    assert sorted(s.summary for s in sheets(desk, added)) == [f"Level {n} {who}" for n in levels]
