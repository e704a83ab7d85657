"""Airships with linked crews, and the points that an event gives a whole group."""

import pytest

from arpdesk.core.field_io import with_fields
from arpdesk.engine.commands import ApplyTyped
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.systems.arcanis import SYSTEM
from tests import support
from tests.support import choose, click, click_row, dialog, edited, open_tab, totals, type_in


def make(name, **fields):
    return support.make(name, "arcanis", **fields)


def ship_of(*sailors, name="Gull", **fields):
    return edited(make(name, hull="Frigate", **fields), lambda ship: [*map(ship.link, sailors)])


def crew(ship):
    return [(hand.name, hand.seat, hand.actions) for hand in ship.crew]


def points(campaign, *names):
    return [campaign.find(name).points for name in names]


def from_the_roster_menu(window, text):
    window.roster_menu.aboutToShow.emit()
    [action] = [a for a in window.roster_menu.actions() if a.text().replace("&", "") == text]
    action.trigger()
    return dialog(window)


@pytest.fixture
def sailors(campaign):
    made = [make("Ana", points=14, actions=3, armor="Plate"), make("Bo", points=5, actions=2)]
    campaign.add("add", [*made, make("Cy")])
    campaign.save()
    return made


def test_a_ship_follows_its_linked_crew_in_the_same_undo_step(campaign, sailors):
    campaign.add("add", [ship := ship_of(*sailors)])
    campaign.save()
    campaign = Campaign()  # which knows the links from its index
    assert crew(campaign.get(ship.id)) == [("Ana", "captain", 2), ("Bo", "crew", 2)]
    campaign.add("edit", [with_fields(SYSTEM, sailors[0], {"armor": "Cloth", "name": "Anna"})])
    assert crew(campaign.get(ship.id))[0] == ("Anna", "captain", 3)
    assert totals(campaign.get(ship.id))["actions"] == 5
    campaign.undo()
    assert crew(campaign.get(ship.id))[0] == ("Ana", "captain", 2)


def test_a_ship_stands_alone_without_its_crews_sheets(campaign, sailors):
    campaign.add("add", [ship := ship_of(*sailors)])
    campaign.change("remove", {sailors[0].id: None})
    assert totals(campaign.get(ship.id))["actions"] == 4


def test_a_ship_that_comes_in_takes_up_its_crew_as_they_are_now(campaign, sailors):
    ship = ship_of(*sailors)
    campaign.edit("buy", sailors[1].id, lambda who: who.set_score("actions", 4))
    campaign.add("add", [ship])
    assert crew(campaign.get(ship.id))[1] == ("Bo", "crew", 4)


def test_typing_the_crew_again_keeps_the_links_of_those_who_stay(sailors):
    ship = with_fields(SYSTEM, ship_of(*sailors), {"crew": "Odd:captain, Bo:pilot:2"})
    assert ship.members() == [sailors[1].id]


def test_taking_aboard_a_namesake_of_an_unlinked_hand_links_that_hand(sailors):
    ship = ship_of(sailors[1], crew="Odd:captain, Bo:pilot:1")
    assert crew(ship) == [("Odd", "captain", 1), ("Bo", "pilot", 2)]


def test_new_airship_makes_a_ship_of_its_own_and_leaves_the_characters_alone(start, sailors):
    window = start()
    campaign = window.session.campaign
    window.show_in_roster([sailors[0].id])
    form = from_the_roster_menu(window, "New airship…")
    type_in(form.name, "Heron")
    choose(form.build.hull.box, "Cruiser")
    choose(form.build.sailor, "Bo")
    choose(form.build.seat, "Captain")
    click(form.build.add)
    click(form.ok)
    ship = campaign.find("Heron")
    assert crew(ship) == [("Ana", "crew", 2), ("Bo", "captain", 2), ("Deckhand", "crew", 1)]
    assert (totals(ship)["hp"], totals(ship)["actions"]) == (100, 5)
    assert [campaign.get(each.id) for each in sailors] == sailors
    tab = open_tab(window, "Airship")
    offered = [*map(tab.sailor.itemText, range(1, tab.sailor.count()))]
    assert (offered, tab.hull.box.findText("Not chosen")) == (["Cy"], -1)
    assert not tab.turn_back.isVisible()


def test_a_character_that_release_1_turned_into_a_ship_can_be_turned_back(start, campaign):
    ana = edited(make("Ana", points=20, hp=30), lambda who: setattr(who, "hull", "scout"))
    campaign.add("add", [ana])
    campaign.save()
    window = start()
    click(open_tab(window, "Airship").turn_back)
    assert window.characters.editor.sheet.summary == "Valued Citizen, 20 points"


def test_an_event_is_awarded_to_a_group_as_one_step(start, sailors):
    window = start()
    campaign = window.session.campaign
    form = from_the_roster_menu(window, "Award an event…")
    assert not form.ok.isEnabled()
    click(form.everyone)
    click_row(form.group, "Bo")
    type_in(form.title, "The docks")
    type_in(form.kills, "3")
    assert [row.tag for row in form.group.rows] == ["Valued Citizen", "", ""]
    click(form.ok)
    assert points(campaign, "Ana", "Bo", "Cy") == [14 + 1 + 3 / 2, 5, 1 + 3 / 2]
    assert campaign.find("Cy").ledger[-1].text.startswith("The docks: 1 for the event + 1½ for 3")
    window.action("undo").trigger()
    assert points(campaign, "Ana", "Bo", "Cy") == [14, 5, 0]


def test_an_airship_battle_gives_1_in_the_place_of_the_kills_and_a_ship_ticks_its_crew(
    start, campaign, sailors
):
    campaign.add("add", [ship := ship_of(*sailors)])
    campaign.save()
    window = start()
    window.show_in_roster([ship.id])
    form = from_the_roster_menu(window, "Award an event…")
    type_in(form.kills, "6")
    click(form.airship)
    choose(form.attending, "½")
    click(form.ok)
    assert points(window.session.campaign, "Ana", "Bo", "Cy") == [15.5, 6.5, 0]


def aftermath_of(campaign, party, foes, copies=1):
    setup = EncounterSetup(campaign)
    encounter = setup.new(campaign.game("arcanis"))
    setup.join(encounter, party, side="party")
    setup.join(encounter, foes, copies, "foes")
    campaign.fights.step(encounter, setup.start)
    beaten = [each.id for each in encounter.fight.combatants if each.side == "foes"]
    campaign.fights.step(encounter, lambda e: e.do("", ApplyTyped(beaten, "-999")))
    return Aftermath(campaign, encounter)


def test_the_aftermath_gives_1_and_a_half_for_each_npc_killed(campaign, sailors):
    aftermath_of(campaign, sailors, [make("Thug", kind="npc")], 3).end()
    assert points(campaign, "Ana", "Bo", "Cy") == [16.5, 7.5, 0]
    assert "Points +2½" in campaign.find("Bo").journal[-1].text


def test_a_duel_between_players_suggests_no_points(campaign, sailors):
    aftermath_of(campaign, sailors[:1], sailors[1:], 0).end()
    assert points(campaign, "Ana", "Bo") == [14, 5]


@pytest.mark.parametrize(("is_ticked", "bo"), [(True, 7), (False, 5)])
def test_the_linked_crew_get_the_points_of_their_ships_battle(campaign, sailors, is_ticked, bo):
    campaign.add("add", [ship := ship_of(*sailors)])
    raider = make("Raider", kind="npc", hull="Scout", crew="Cap:captain")
    aftermath = aftermath_of(campaign, [ship, sailors[0]], [raider])
    aftermath.ticks[sailors[1].id] = is_ticked
    aftermath.end()
    assert points(campaign, "Ana", "Bo", "Cy", "Gull") == [16, bo, 0, 0]
