"""Preparing encounters: names, the bestiary, waves, treasure, and files for someone else."""

import json
from pathlib import Path

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.bestiary import bestiary
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine import line_up, log
from arpdesk.engine.commands import (
    ApplyTyped,
    Edit,
    EndTurn,
    Hide,
    Join,
    KeepOrder,
    Reorder,
    SetTreasure,
    Start,
    Tie,
)
from arpdesk.engine.waves import AddToWave, BringIn, RemoveFromWave, TimeWave
from arpdesk.forecast.simulation import Simulation
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import exchange
from arpdesk.storage.fights.encounter_file import Writer, decode
from arpdesk.storage.fights.setup import EncounterSetup
from tests.support import make, pdf_pages

GAME = systems.system("arpijia")
EVERY_GAME = pytest.mark.parametrize("id", systems.installed())


def npc(name, **fields):
    return make(name, kind="npc", **fields)


def names(encounter):
    return [each.name for each in sorted(encounter.fight.combatants, key=lambda c: c.joined)]


def do(encounter, command):
    """Run a command, with the program's dice and the first answer to every question."""
    encounter.do(command.kind, command)
    while waiting := encounter.state.open:
        encounter.answer(waiting.program_roll or waiting.question.values[0])


def play_to(encounter, round):
    while encounter.fight.round < round:
        do(encounter, EndTurn())


@pytest.fixture
def setup(campaign):
    return EncounterSetup(campaign)


def ambush(setup, id, round=2):
    """Return an encounter of a hero and one foe from the bestiary, with two more in a wave."""
    game = setup.campaign.game(id)
    encounter, template = setup.new(game, "Ambush"), bestiary(game).templates[0]
    setup.join(encounter, systems.examples(game, game.options())[:1], side="party")
    first, *later = setup.from_bestiary(game, template, 3, template.usual, seed=1)
    setup.join(encounter, [first], copies=1)
    setup.add_to_wave(encounter, later, round)
    return encounter, template.name


@pytest.mark.parametrize(
    ("sheet", "counts", "expected"),
    [
        ("Lord Maur", [1], ["Lord Maur"]),
        ("Ash King 1", [1], ["Ash King 1"]),
        ("Ash King 1", [2, 1], ["Ash King 1", "Ash King 2", "Ash King 3"]),
        ("Goblin", [1, 1], ["Goblin 1", "Goblin 2"]),
        ("Goblin", [1, 2], ["Goblin 1", "Goblin 2", "Goblin 3"]),
    ],
)
def test_a_copy_is_numbered_only_among_others(setup, sheet, counts, expected):
    encounter = setup.new(GAME)
    for copies in counts:
        setup.join(encounter, [npc(sheet)], copies)
    assert names(encounter) == expected
    assert names(setup.again(encounter)) == expected


def test_a_lone_copy_gets_no_number_while_the_second_is_hidden(setup):
    setup.join(encounter := setup.new(GAME), [npc("Goblin")], 1)
    do(encounter, Start())
    setup.join(encounter, [npc("Goblin")], 1, hidden=True)
    assert names(encounter) == ["Goblin", "Goblin 2"]
    do(encounter, Hide(["c2"], on=False))
    assert names(encounter) == ["Goblin 1", "Goblin 2"]


def test_a_row_from_the_bestiary_makes_no_roster_entries(campaign, setup):
    [goblin] = [each for each in bestiary(GAME).templates if each.name == "Goblin"]
    encounter = setup.new(GAME)
    setup.join(encounter, setup.from_bestiary(GAME, goblin, 4, (2, 4), seed=1), 1)
    [row] = line_up.rows(encounter.fight, encounter.fight.combatants)
    assert (row.title, row.description(GAME)) == ("Goblin ×4", "Level 2 to 4")
    assert names(encounter) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]
    assert not campaign.roster()


def test_copies_and_waves_follow_their_npc_until_the_start(campaign, setup):
    campaign.add("add", [npc("Orc", id="orc", health=10)])
    setup.join(encounter := setup.new(GAME), [campaign.character("orc")], 3)
    setup.add_to_wave(encounter, [campaign.character("orc")])
    do(encounter, Edit("c3", name="Stranger"))
    assert not setup.catch_up(encounter)

    campaign.add("edit", [npc("Troll", id="orc", health=70)])
    assert setup.catch_up(encounter) and not setup.catch_up(encounter)
    assert names(encounter) == ["Troll 1", "Troll 2", "Stranger"]
    encounter.undo()
    assert not setup.catch_up(encounter) and names(encounter)[0] == "Orc 1"

    setup.start(encounter)
    campaign.add("edit", [npc("Imp", id="orc", health=5)])
    assert not setup.catch_up(encounter)
    do(encounter, BringIn(2))
    assert names(encounter) == ["Troll 1", "Troll 2", "Stranger", "Troll 3"]
    wanted = GAME.sheet(npc("Troll", health=70)).life.max
    assert {encounter.rules.summarize(c).life.max for c in encounter.fight.combatants} == {wanted}


@EVERY_GAME
def test_a_wave_arrives_on_its_round_after_a_restart(setup, id):
    encounter, foe = ambush(setup, id)
    do(encounter, Start())
    encounter = decode(Writer(encounter).encode())
    assert names(encounter)[1:] == [foe]
    play_to(encounter, 2)
    assert names(encounter)[1:] == [f"{foe} 1", f"{foe} 2", f"{foe} 3"]
    told = [line.text for line in log.public(encounter.log, encounter.fight)]
    assert f"{foe} 3 joins" in told and "Wave" not in "".join(told)
    encounter.close()
    again = setup.again(decode(Writer(encounter).encode()))
    assert len(again.fight.combatants) == 2
    assert [(w.round, len(w.members)) for w in again.fight.waves_to_come] == [(2, 2)]


def test_a_wave_without_a_round_waits_for_the_gm(setup):
    encounter, _ = ambush(setup, "arpijia")
    with pytest.raises(Refusal, match="Start the fight"):
        do(encounter, BringIn(2))
    for command in (TimeWave(2, 0), RemoveFromWave(2, [0]), Start()):
        do(encounter, command)
    play_to(encounter, 4)
    assert len(names(encounter)) == 2
    do(encounter, BringIn(2))
    assert len(names(encounter)) == 3
    with pytest.raises(Refusal, match="arrived already"):
        do(encounter, BringIn(2))
    encounter.undo()
    assert (len(names(encounter)), len(encounter.fight.waves_to_come)) == (2, 1)


def test_waves_count_towards_the_limit(setup):
    encounter = setup.new(GAME)
    do(encounter, AddToWave([key := encounter.add_source(npc("Rat"))] * 199))
    with pytest.raises(Refusal, match="at most 200"):
        do(encounter, Join([key], 2))


@pytest.mark.parametrize("round", [0, 6])
def test_a_forecast_plays_on_until_the_last_wave(setup, round):
    hero = make(strength=30, health=500, weapons="One-handed sword")
    setup.join(encounter := setup.new(GAME), [hero])
    setup.join(encounter, [npc("Rat", health=1)], 1)
    assert Simulation.of(encounter).run(1, range(5)).wins == 1
    giant = npc("Giant", strength=900, health=90_000, weapons="One-handed sword")
    setup.add_to_wave(encounter, [giant], round)
    result = Simulation.of(encounter).run(1, range(5))
    assert result.endings["losses"] == 5 and min(result.rounds) >= round


@EVERY_GAME
def test_every_games_forecast_brings_in_a_wave(setup, id):
    encounter, _ = ambush(setup, id, round=1)
    simulation = Simulation.of(encounter)
    fight = next(simulation.play(1, 0, simulation.run(1, [])))
    assert sum(combatant.wave == 2 for combatant in fight.combatants) == 2


def test_treasure_is_typed_as_a_list():
    treasure = Treasure(money=5).with_typed(
        GAME, '2 daggers, 1,200 glass beads,"Crown, bent", dagger'
    )
    assert [*map(str, treasure.things)] == ["Dagger ×3", "Glass beads ×1200", "Crown, bent"]
    assert treasure.things[0].thing(GAME, make()).id == "dagger" and treasure.money == 5


def test_the_library_by_command_line(cli, campaign, setup):
    for name in ("Room 10", "room 9", "Ambush"):
        encounter, foe = ambush(setup, "arpijia")
        encounter.name, encounter.notes = name, f"Wolves wait in {name[0]}#_*."
        encounter.do("treasure", SetTreasure(Treasure(money=1200).with_typed(GAME, "2 daggers")))
        campaign.encounters.touch(encounter)
    campaign.save()

    def listed(*flags):
        return [each["name"] for each in json.loads(cli("encounter", "--json", *flags))]

    cli("encounter", "duplicate", "ROOM 9")
    cli("encounter", "export", "Ambush", "-o", "a.json", "--gm-notes")
    Path("b.json").write_text(Path("a.json").read_text("utf-8"), encoding="utf-16")
    cli("import", "a.json", "b.json")
    assert listed() == ["Ambush", "Ambush (2)", "Ambush (3)", "room 9", "room 9 (copy)", "Room 10"]
    assert listed("--search", f"wolves R# {foe}s") == ["room 9", "room 9 (copy)", "Room 10"]
    cli("encounter", "export", "Ambush (3)", "-o", "a.pdf", "--gm-notes")
    page = "".join(pdf_pages(Path("a.pdf").read_bytes())[0].split())
    for text in ("Wolves wait in A#_*.", "1,200 in money, Dagger ×2", f"{foe} ×2", "(wave 2)"):
        assert text.replace(" ", "") in page
    said = cli("encounter", "forecast", "Ambush", "--fights", "3", "--cores", "1", "--json")
    assert json.loads(said)["fights"] == 3


def test_a_damaged_file_is_refused_with_its_fault(campaign, setup, tmp_path):
    data = json.loads(exchange.export(campaign, setup.new(GAME), gm_notes=True))
    del data["seed"]
    (path := tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.raises(Refusal, match=r"a\.json.*seed"):
        exchange.import_encounter(campaign, path)
    assert not campaign.encounters.listed()


def test_a_fight_goes_by_post_and_comes_back(campaign, setup, tmp_path, monkeypatch):
    def wound(campaign, encounter, text):
        campaign.fights.step(encounter, lambda e: do(e, ApplyTyped(["c1"], text)))

    def send(sender, encounter, receiver):
        (path := tmp_path / "post.json").write_bytes(
            exchange.export(sender, encounter, gm_notes=True)
        )
        return exchange.import_encounter(receiver, path)[0]

    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "elsewhere"))
    elsewhere = Campaign()
    for each in (campaign, elsewhere):
        each.add("add", [make(id="t", health=100)])
    setup.join(ours := setup.new(GAME), [campaign.character("t")])
    campaign.fights.step(ours, lambda e: do(e, Start()))
    wound(campaign, ours, "-5")

    theirs = send(campaign, ours, elsewhere)
    assert (theirs.fight, theirs.log) == (ours.fight, ours.log)
    assert elsewhere.character("t").health_lost == 5
    wound(elsewhere, theirs, "-7")
    ours = send(elsewhere, theirs, campaign)
    assert campaign.character("t").health_lost == 12
    campaign.save()
    assert [each.id for each in campaign.encounters.listed()] == [ours.id]

    wound(campaign, ours, "-1")
    wound(elsewhere, theirs, "-2")
    with pytest.raises(Refusal, match="Terron is still fighting"):
        send(elsewhere, theirs, campaign)
    assert campaign.character("t").health_lost == 13


@EVERY_GAME
def test_the_players_copy_can_be_played_on(campaign, setup, id):
    encounter, _ = ambush(setup, id)
    do(encounter, Start())
    theirs = decode(exchange.export(campaign, encounter))
    play_to(theirs, 3)
    assert names(theirs) == names(encounter) and theirs.seed != encounter.seed


@pytest.mark.parametrize("was_played", [False, True])
def test_a_duplicate_keeps_who_acts_together(setup, was_played):
    encounter = setup.new(GAME)
    setup.join(encounter, [make(evasion=5)])
    setup.join(encounter, [npc("Chief", evasion=9), npc("Guard", evasion=1)], 1)
    do(encounter, Tie(["c2", "c3"], on=True))
    setup.add_to_wave(encounter, [npc("Wolf", evasion=7), npc("Cub", evasion=0)], 1, group="pack")
    if was_played:
        do(encounter, Start())
        encounter.close()
    do(again := setup.again(decode(Writer(encounter).encode())), Start())
    assert [c.name for c in again.fight.combatants] == ["Chief", "Guard", "Wolf", "Cub", "Terron"]


def test_a_duplicate_keeps_what_was_prepared_by_hand(setup):
    setup.join(encounter := setup.new(GAME), [npc("Orc", health=50)], 2)
    do(encounter, ApplyTyped(["c1"], "-20"))
    do(encounter, Reorder("c2", 0))
    do(encounter, KeepOrder(on=True))
    copy = decode(Writer(setup.again(encounter)).encode())
    assert [(c.name, c.body.health) for c in copy.fight.combatants] == [
        ("Orc 2", 50),
        ("Orc 1", 30),
    ]
    do(copy, ApplyTyped(["c1"], "-5"))
    assert copy.fight.keeps_order and encounter.fight.combatant("c1").body.health == 30
