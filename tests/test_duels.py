"""Player against player in every game: setting it up, posting a turn, and sending it as a file."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from arpdesk import systems
from arpdesk.engine import gm_lines, log, posts
from arpdesk.engine.commands import Hide
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from tests.support import CTRL, Key, choose, click, dialog, drop, edited, press, save_to

DUEL = "Ann against Bob"
every_game = pytest.mark.parametrize("id", systems.installed())
only = {id: pytest.mark.skipif(id not in systems.installed(), reason="not installed")
        for id in ("arcanis", "arcanist")}  # fmt: skip


def rivals(id):
    """Return the game's first two example player characters, as Ann and Bob."""
    game = systems.system(id)
    party = [each for each in systems.examples(game, game.options()) if each.kind == "pc"]
    pairs = zip(party, ("Ann", "Bob"), strict=False)
    return [each.model_copy(update={"name": name, "id": name.lower()}) for each, name in pairs]


def enrol(*characters):
    (campaign := Campaign()).add("add", characters)
    campaign.save()


def duel():
    return Campaign().encounters.find(DUEL)


def start_a_long_duel(cli, id):
    """Start it with fixed dice, and with so much life that nobody falls in a few turns."""

    def toughen(who):
        pool, life = next(iter(systems.sheet_of(who).pools.items()))
        who.set_total(pool, life.max + 900, life.max)

    ann, bob = (edited(each, toughen) for each in rivals(id))
    enrol(edited(ann, lambda who: setattr(who, "gm_notes", "zqsecret")), bob)
    cli("duel", "Ann", "Bob", "--dice", "4,1,1,1")
    fight = (campaign := Campaign()).encounters.find(DUEL)
    fight.seed = "fixed"
    campaign.encounters.touch(fight)
    campaign.save()
    return ann, bob


def attack_line(fight):
    actions = fight.rules.actions(fight.fight, fight.fight.active)
    return f"use {next(each.name for each in actions if each.aim == 'enemy')} anyway"


def take_turn(cli):
    """Attack with whoever's turn it is, decline every question, and end the turn."""
    name = (fight := duel()).fight.active.name
    cli("play", name, attack_line(fight))
    while duel().state.open:
        cli("play", name, "n")
    cli("play", name, "end")


@pytest.fixture
def at_bobs(tmp_path, monkeypatch):
    """Work in the other player's home for a while."""

    @contextmanager
    def at_bobs():
        with monkeypatch.context() as patch:
            patch.setenv("ARPDESK_HOME", str(tmp_path / "bob"))
            yield

    return at_bobs


@every_game
def test_both_players_read_the_whole_log_and_the_post_ends_with_each_status(id, cli):
    start_a_long_duel(cli, id)
    first, second = (each.name for each in duel().fight.combatants)
    take_turn(cli)
    post = cli("encounter", "post", DUEL, "--style", "discord")
    assert "Round 1" in post and f"at {second}" in post and f"{second} is next" in post
    assert cli("play", second, "--post", "discord") == post
    cli("play", "Ann", "-2")
    cli("play", "Bob", "-2")
    for _ in range(2):
        take_turn(cli)
    fight = duel()
    started = next(n for n, line in enumerate(fight.log) if line.text == "Round 1")
    assert [line for line in fight.log[started:] if line.private or line.public] == []
    statuses = cli("play", first, "--post", "bbcode").split("[u]Status[/u]\n")[1].splitlines()
    for who, status in zip(fight.fight.combatants, statuses, strict=False):
        assert who.name in status and fight.rules.summarize(who).bars[0].text in status


@every_game
def test_a_duel_goes_to_the_other_player_and_back(id, cli, at_bobs):
    ann, bob = start_a_long_duel(cli, id)
    take_turn(cli)
    cli("encounter", "send", DUEL, "-o", "first.json")
    assert b"zqsecret" not in Path("first.json").read_bytes()
    with at_bobs():
        enrol(ann, bob)
        assert cli("import", "first.json") == f"Added the encounter “{DUEL}”\n"
        take_turn(cli)
        cli("play", "Bob", "-3", "gain Winded:", "counter taunts 2")
        cli("encounter", "send", DUEL, "-o", "second.json")
        theirs, their_sheets = duel(), [cli("show", name, "--json") for name in ("Ann", "Bob")]
    assert "up to the file" in cli("import", "second.json")
    assert (duel().fight, duel().log, duel().position) == (
        theirs.fight,
        theirs.log,
        theirs.position,
    )
    assert [cli("show", name, "--json") for name in ("Ann", "Bob")] == their_sheets
    assert Campaign().find("Ann").gm_notes == "zqsecret"
    assert "already as the file" in cli("import", "second.json")
    assert "ahead of the file" in cli("import", "first.json")
    assert len(Campaign().encounters.summaries) == 1


@pytest.fixture
def sent(cli, at_bobs):
    """Ann has started a duel in Arcanis and sent it. Bob, who has only his own sheet, has it."""
    if "arcanis" not in systems.installed():
        pytest.skip("not installed")
    ann, bob = rivals("arcanis")
    enrol(ann, bob)
    cli("duel", "Ann", "Bob")
    cli("play", "Ann", "end")
    cli("encounter", "send", DUEL, "-o", "duel.json")
    with at_bobs():
        enrol(bob)
        cli("import", "duel.json")
        cli("play", "Bob", "use attack", "--dice", "1")  # a 1 is hit at any AC, for 5 damage
        cli("encounter", "send", DUEL, "-o", "duel.json")
    return systems.sheet_of(ann).life.max


def life(name):
    return systems.sheet_of(Campaign().find(name)).life.current


def test_if_both_have_played_on_the_import_says_what_to_undo(sent, cli):
    cli("play", "Ann", "-1")
    assert "undo your last 1 step, back to before “-1”" in cli("import", "duel.json", fails=True)
    assert life("Ann") == sent - 1


def test_an_edit_of_a_sheet_while_the_file_is_away_is_kept(sent, cli):
    campaign = Campaign()
    campaign.edit("grow", "ann", lambda who: who.set_total("hp", sent + 5, sent))
    campaign.fights.follow(campaign.encounters.find(DUEL))
    campaign.save()
    cli("import", "duel.json")
    assert life("Ann") == duel().fight.combatant("c1").left["hp"] == sent + 5 - 5


def test_a_duel_that_the_other_player_has_ended_brings_its_last_turns(sent, cli, at_bobs):
    with at_bobs():
        cli("encounter", "end", DUEL)
        cli("encounter", "send", DUEL, "-o", "duel.json")
    assert "end it here too" in cli("import", "duel.json")
    assert life("Ann") == sent - 5 and duel().fight.status == "running"
    assert [line.text for line in duel().log].count("Bob") == 1
    assert "already as the file" in cli("import", "duel.json")
    cli("encounter", "end", DUEL)
    assert (life("Ann"), duel().fight.status) == (sent - 5, "ended")
    assert "Ann fought Bob." in cli("journal", "Ann")
    assert "already ended here" in cli("import", "duel.json")


def test_an_old_copy_of_the_opponents_sheet_is_named(sent, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "third"))
    enrol(edited(rivals("arcanis")[0], lambda who: who.set_total("hp", sent - 5, sent)))
    assert "Your sheet of Ann has other numbers" in cli("import", "duel.json")


def test_a_duel_keeps_the_options_with_which_it_began(sent, cli, at_bobs):
    with at_bobs():
        game = (campaign := Campaign()).game("arcanis")
        campaign.change("set", campaign.with_options(game, game.options(lethal=True)))
        campaign.save()
        cli("play", "Bob", "end")
        assert not duel().fight.options.lethal


def test_a_duel_that_has_had_a_secret_is_not_sent(sent, cli):
    fight = (campaign := Campaign()).encounters.find(DUEL)
    for on in (True, False):
        campaign.fights.step(fight, lambda each, on=on: each.do("hide", Hide(["c2"], on=on)))
    campaign.save()
    assert "a hidden combatant" in cli("encounter", "send", DUEL, "-o", "no.json", fails=True)
    assert not Path("no.json").exists()


def test_the_winner_of_a_duel_is_rewarded_whoever_challenged(sent, cli):
    cli("play", "Ann", "-999")
    aftermath = Aftermath(campaign := Campaign(), campaign.encounters.find(DUEL))
    assert [each.name for each in aftermath.sharers] == ["Bob"]
    assert aftermath.story == "Ann fought Bob. Victory goes to Bob."


@only["arcanist"]
def test_the_defenders_decision_waits_and_travels_with_the_file(cli, at_bobs):
    ann, bob = rivals("arcanist")
    enrol(ann, bob)
    cli("duel", "Ann", "Bob")
    assert "How does Bob defend" in cli("play", "Ann", attack_line(duel()))
    assert "Waiting for Bob's defence" in cli("encounter", "post", DUEL)
    cli("encounter", "send", DUEL, "-o", "duel.json")
    with at_bobs():
        enrol(bob)
        cli("import", "duel.json")
        cli("play", "Bob", "n")
        cli("encounter", "send", DUEL, "-o", "duel.json")
        theirs = duel().log
    cli("import", "duel.json")
    assert duel().log == theirs and duel().step.answers


@only["arcanis"]
def test_a_duel_that_cannot_be_had_says_why_and_leaves_nothing(cli):
    enrol(*rivals("arcanis"))
    assert "two different characters" in cli("duel", "Ann", "Ann", fails=True)
    assert "sparring" in cli("duel", "Ann", "Bob", "--mode", "sparing", fails=True)
    cli("play", "Bob", "-999")
    assert "Bob is in no state to fight" in cli("duel", "Ann", "Bob", fails=True)
    cli("play", "Bob", "revive")
    assert not Campaign().encounters.summaries
    cli("duel", "Ann", "Bob", "--mode", "Sparring")
    assert duel().fight.opening == "sparring"
    assert f"still fighting in “{DUEL}”" in cli("duel", "Bob", "Ann", fails=True)


@only["arcanis"]
def test_with_two_opponents_a_line_names_its_target(cli):
    ann, bob = rivals("arcanis")
    enrol(ann, bob, cat := bob.model_copy(update={"name": "Old Cat", "id": "cat"}))
    cli("duel", "Ann", "Bob")
    fight, setup = (campaign := Campaign()).encounters.find(DUEL), EncounterSetup(campaign)
    campaign.fights.step(fight, lambda each: setup.join(each, [cat], side="foes"))
    campaign.save()
    assert "“use Attack at Bob”" in cli("play", "Ann", "use attack", fails=True)
    cli("play", "Ann", "use attack stack 1 at old cat", "--dice", "1")
    assert life("Old Cat") == life("Bob") - 10
    assert f"Old Cat: HP {life('Old Cat')}/" in cli("play", "Ann", "--post")


@every_game
def test_a_post_keeps_users_text_as_text(id, cli):
    ann, bob = rivals(id)
    enrol(ann, bob.model_copy(update={"name": "[b]*@everyone*"}))
    cli("duel", "Ann", "bob")
    fight = (campaign := Campaign()).encounters.find(campaign.encounters.listed()[0].id)
    cli("play", fight.fight.active.character_id, "gain [url]_x_:")
    assert "[url]" not in (forum := cli("play", "Ann", "--post", "bbcode")) and "[b]*" not in forum
    discord = cli("play", "Ann", "--post", "discord")
    assert "@everyone" not in discord and "\\*@" in discord and "_x_" not in discord


@every_game
def test_a_post_of_the_gms_fight_holds_no_foes_numbers_and_nobody_hidden(id, campaign):
    ann, bob = rivals(id)
    lurker = bob.model_copy(update={"name": "Lurker", "id": "lurker"})
    fight, setup = EncounterSetup(campaign).new(campaign.game(id)), EncounterSetup(campaign)
    setup.join(fight, [ann])
    setup.join(fight, [bob], side="foes")
    setup.join(fight, [lurker], side="foes", hidden=True)
    setup.start(fight)
    while fight.state.open:
        gm_lines.run(fight, [], "")
    for line in ("note zqplot", "Bob counter zqcount 3"):
        gm_lines.run(fight, [], line)
    text = log.markdown("", posts.turn_post(fight))
    assert "- Bob: unhurt" in text and "Lurker" not in text and "zq" not in text
    assert "Lurker" in log.markdown("", posts.turn_post(fight, gm=True))


@only["arcanis"]
def test_a_lone_sheets_post_is_its_latest_turn_even_after_a_restart(cli):
    enrol(*rivals("arcanis"))
    cli("play", "Ann", "turn", "-5", "turn")
    post = cli("play", "Ann", "+2", "--post")
    assert "heals 2" in post and "takes 5" not in post and f"HP {life('Ann')}/" in post


@only["arcanis"]
def test_a_spar_in_the_window_is_set_up_posted_sent_and_taken_back(start, monkeypatch, tmp_path):
    enrol(*rivals("arcanis"))
    window, clipboard = start(), QApplication.clipboard()
    full = life("Bob")
    press(window, Key.Key_D, CTRL | Qt.KeyboardModifier.ShiftModifier)
    choose(dialog(window).mode, "Sparring")
    click(dialog(window).ok)
    assert window.combat.isVisible() and window.combat.controller.fight.opening == "sparring"
    window.open_character("ann")
    window.characters.editor.go_to_command_box()
    side = window.characters.editor.log_panel
    assert side.box.run("use attack dice 1")
    assert f"Bob: HP {full - 5}/{full}" in side.fight_name.text()
    press(window, Key.Key_F9)
    assert f"Bob: HP {full} → {full - 5}" in (post := clipboard.text())
    clipboard.clear()
    click(window.show_combat)
    press(window, Key.Key_F9)
    assert clipboard.text() == post
    save_to(monkeypatch, file := tmp_path / "duel.json")
    window.combat.menus.actions["Send the duel to the other player"].trigger()
    press(window, Key.Key_Z, CTRL)
    press(window, Key.Key_Z, CTRL)
    assert window.combat.controller.fight.combatant("c2").left["hp"] == full
    drop(window, file)
    assert window.combat.controller.fight.combatant("c2").left["hp"] == full - 5
