"""Encounters in a campaign: turns, secrets, saving, and writing back."""

import json
from functools import partial
from pathlib import Path

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine import log
from arpdesk.engine.commands import (
    AddNote,
    ApplyTyped,
    Edit,
    Flee,
    Hide,
    Join,
    KeepOrder,
    Remove,
    Reorder,
    SetStandingAnswer,
    Use,
)
from arpdesk.engine.rules import rules_of
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import encounter_file
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.systems import sheet_of, system
from tests.arpijia.fights import ScriptedFight, duel_of, foe
from tests.support import make

GAME = system("arpijia")


def turns(table, count):
    order = []
    for _ in range(count):
        order.append(table.end_turn(1).active)
    return order


@pytest.fixture
def tied():
    """A, B, C and D all have one Evasion, and it is B's turn."""
    table = ScriptedFight(*map(foe, "ABCD"))
    for combatant in table.encounter.fight.combatants:
        combatant.character_id = ""  # as copies are, which can be removed
    return table.start(1).end_turn(1)


def test_a_latecomer_whose_place_has_passed_acts_next(tied):
    tied.join(foe("Quick", evasion=9))
    tied.join(foe("Slow", evasion=-1))
    assert turns(tied, 6) == ["Quick", "C", "D", "Slow", "Quick", "A"]


@pytest.mark.parametrize(("who", "rest"), [("A", "CDBC"), ("B", "CDAC"), ("C", "DABD")])
@pytest.mark.parametrize("leave", [Remove, partial(Flee, on=True)])
def test_leaving_skips_and_repeats_nobody(tied, leave, who, rest):
    assert turns(tied.do(leave([tied[who].id])), 4) == list(rest)


@pytest.mark.parametrize(("keep", "next_round"), [(False, "ABCD"), (True, "DBCA")])
def test_reordering_in_mid_round(tied, keep, next_round):
    tied.do(Reorder(tied["A"].id, place=3)).do(Reorder(tied["D"].id, place=0))
    assert turns(tied.do(KeepOrder(on=keep)), 6) == ["D", "C", *next_round]


def test_copies_are_numbered_and_share_nothing():
    table, goblin = ScriptedFight(), foe("Goblin", armor="light")
    for copies in (2, 1):
        table.do(Join([table.encounter.add_source(goblin)], copies=copies))
    table.do(ApplyTyped([table["Goblin 2"].id], text="-7 head"))
    assert [(f.name, f.body.armor["head"]) for f in table.encounter.fight.combatants] == [
        ("Goblin 1", 5),
        ("Goblin 2", 0),
        ("Goblin 3", 5),
    ]
    assert goblin.gear[0].wear == 0


@pytest.mark.parametrize("typed", ["0", "21", "-3", "4.5", "x", "1 2", "9" * 5000])
def test_an_impossible_die_changes_nothing(typed):
    table = duel_of(make()).use("Plain attack", at="Foe")
    state = table.encounter.state
    with pytest.raises(Refusal, match="A d20 shows 1 to 20"):
        table.answer(typed)
    assert table.encounter.state is state


def test_undo_hands_out_no_fresh_roll():
    table = duel_of(make())
    rolls = set()
    for stack in range(6):
        table.use("Move").use("Plain attack", at="Foe", stack=stack)
        rolls.add(tuple(table.encounter.state.open.program_roll))
        table.encounter.roll()
        for _ in range(3):
            table.encounter.undo()
    assert len(rolls) == 1


def test_the_programs_dice_are_fair():
    table = ScriptedFight(make(ap_max=0))
    table.do(SetStandingAnswer(["c1"], prompt="dice", answer="program")).start()
    for _ in range(399):
        table.end_turn()
    counts = [table.log.count(f"1d4 ({face})") for face in range(1, 5)]
    assert sum(counts) == 400
    assert sum((count - 100) ** 2 / 100 for count in counts) < 16.27  # χ², 3 degrees, 0.1 %


def test_the_public_log_keeps_secrets():
    table = ScriptedFight(make(), foe("Lurker", evasion=9, health=777), foe("Orc", health=333))
    table.do(Hide([table["Lurker"].id], on=True)).always("Lurker", "hiding", "stays").start(4)
    table.use("Plain attack", 17, at="Terron").do(AddNote("a trap"))
    table.end_turn(4).use("Plain attack", 12, at="Orc").do(Hide([table["Lurker"].id], on=False))
    public = log.markdown("", log.public(table.encounter.log, table.encounter.fight))
    for secret in ("Lurker", "(17)", "333", "323", "trap"):
        assert secret in table.log
        assert secret not in public
    assert "**Terron: Plain attack at Orc · 1 AP**\n- d20 (12) = 12 beats" in public


def test_the_frozen_version_1_encounter_reopens_on_its_question():
    raw = (Path(__file__).parent.parent / "arpijia" / "encounter-1.json").read_bytes()
    encounter = encounter_file.decode(raw)
    assert encounter.state.open.question.title == "Goblin 2 is hit by a roll of 20. Evade?"
    again = encounter_file.decode(encounter_file.Writer(encounter).encode())
    assert (again.fight, again.log, again.position) == (
        encounter.fight,
        encounter.log,
        encounter.position,
    )


@pytest.fixture
def running(campaign):
    """Terron has taken 15 on a helm of 10, has 2 AP, and has drunk one of two potions."""
    hero = make(id="t", armor="medium", willpower=2, items="Healing potion, Healing potion")
    campaign.add("add", [hero])
    setup = EncounterSetup(campaign)
    setup.join(encounter := setup.new(GAME), [hero])

    def fight(encounter):
        setup.start(encounter)
        encounter.enter_dice("2")
        encounter.do("", Use("c1", f"use {hero.gear[0].id}", ["c1"]))
        encounter.do("", ApplyTyped(["c1"], "-15 head"))
        encounter.do("", Edit("c1", {"willpower": 1}))

    campaign.fights.step(encounter, fight)
    return campaign, encounter


def test_ending_takes_nothing_twice(campaign, running):
    aftermath = Aftermath(*running)
    assert aftermath.settle().changes("t") == []
    aftermath.end()
    assert sheet_of(campaign.character("t")).life.current == 45
    with pytest.raises(Refusal, match="has ended"):
        aftermath.end()
    assert campaign.character("t").gear[0].count == 1


def test_rest_and_repair_on_the_way_out(running):
    aftermath = Aftermath(*running)
    aftermath.recovery = rules_of(GAME).recovery(minutes=3, repair=True, willpower=True)
    assert {*aftermath.settle().changes("t")} == {
        "Health 45 → 48",
        "Head 0 → 10",
        "Willpower 1 → 2",
    }


def test_edits_during_the_fight_are_kept(campaign, running):
    campaign.edit("", "t", lambda hero: setattr(hero, "notes", "Met a king"))
    campaign.edit("", "t", lambda hero: setattr(hero, "health_lost", 30))
    after = Aftermath(*running).settle().after["t"]
    assert (after.notes, after.health_lost) == ("Met a king", 30)


def test_a_character_is_in_one_running_fight_at_most(campaign, running):
    campaign.save()
    running[0].save()
    campaign = Campaign()
    EncounterSetup(campaign).join(
        second := EncounterSetup(campaign).new(GAME), [campaign.character("t")]
    )
    with pytest.raises(Refusal, match="still fighting in “Encounter 1”"):
        EncounterSetup(campaign).start(second)


def test_a_prepared_fight_starts_from_the_sheets_as_they_stand(campaign):
    campaign.add("add", [hero := make()])
    EncounterSetup(campaign).join(encounter := EncounterSetup(campaign).new(GAME), [hero])
    campaign.edit("", hero.id, lambda h: setattr(h, "health_lost", 9))
    EncounterSetup(campaign).start(encounter)
    assert encounter.fight.combatants[0].body.health == 41


@pytest.mark.parametrize(
    "damage",
    [
        {"position": 99},
        {"parts": []},
        {"sources": {}},
        {"steps": [[0, []]], "position": 0},
        {"steps": 3},
    ],
)
def test_a_damaged_encounter_is_named_and_left_alone(campaign, running, damage):
    running[0].save()
    [path] = campaign.encounters.folder.glob("*.json")
    path.write_text(text := json.dumps(json.loads(path.read_bytes()) | damage))
    encounters = Campaign().encounters
    with pytest.raises(Refusal, match=path.name):
        encounters.open(running[1].id)
    assert (len(encounters.faults), encounters.listed(), path.read_text()) == (1, [], text)


def test_a_character_cannot_be_removed_with_its_wounds(running):
    with pytest.raises(Refusal, match="Use Flee"):
        running[1].do("", Remove(["c1"]))


def test_an_edit_to_the_notes_does_not_undo_the_gms_preparation(campaign):
    campaign.add("add", [hero := make()])
    EncounterSetup(campaign).join(encounter := EncounterSetup(campaign).new(GAME), [hero])
    encounter.do("", Edit("c1", pools={"ap": 6}))
    campaign.edit("", hero.id, lambda h: setattr(h, "notes", "x"))
    EncounterSetup(campaign).start(encounter)
    assert encounter.fight.combatants[0].ap == 6


def test_the_turn_to_post_is_the_one_in_which_something_was_last_done():
    table = duel_of(make()).use("Move").end_turn(3)
    assert [line.text for line in log.latest_turn(table.encounter.log)][-2:] == [
        "Terron: Move · 1 AP",
        "25 ft",
    ]
    assert log.latest_turn(table.use("Move").encounter.log)[0].text == "Foe"
