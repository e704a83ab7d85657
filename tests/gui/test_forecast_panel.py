"""The forecast and Balance for me, through the real widgets."""

import json
from collections import Counter
from multiprocessing import active_children

import pytest

from arpdesk import systems
from arpdesk.engine.commands import Flee
from arpdesk.forecast import balance, worker_pool
from arpdesk.forecast.result import ForecastResult
from arpdesk.gui.forecast import panel as panels
from tests.support import CTRL, Key, Qt, choose, click, click_row, dialog, make, press

needs_arpijia = pytest.mark.skipif("arpijia" not in systems.installed(), reason="its characters")


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(panels, "FIGHTS", 30)
    monkeypatch.setattr(balance, "MIN_FIGHTS", 6)
    monkeypatch.setattr(balance, "FIGHTS", 12)


def finished(qtbot, part):
    qtbot.waitUntil(lambda: not part.is_running, timeout=60_000)
    return part


def forecast_of(window, *characters):
    window.session.campaign.add("add them", characters)
    window.show_in_roster([character.id for character in characters])
    click(window.roster.forecast_button)
    return window.roster.forecast


def giant(name="Giant", kind="pc"):
    return make(name, kind=kind, health=5000, damage=200, evasion=30)


def mouse(name="Mouse", kind="npc"):
    return make(name, kind=kind, health=1)


@needs_arpijia
def test_a_selection_is_forecast_as_the_command_line_does(qtbot, start, cli):
    window = start()
    panel = finished(qtbot, forecast_of(window, make("Ada", kind="pc"), make("Bo", kind="npc")))
    window.session.save()
    words = ("--party", "Ada", "--foes", "Bo", "--fights", 30, "--seed", 1, "--json")
    told = json.loads(cli("simulate", *words))
    assert 0 < told["party_wins"] < 1
    assert panel.won.text() == f"{round(told['party_wins'] * 30)} won of 30"
    assert (panel.party.text(), panel.foes.text()) == ("Ada", "Bo")
    assert sum(column.share for column in panel.rounds.columns) == pytest.approx(1)
    assert panel.fates.rows[0][:2] == ("Ada", told["party"][0]["drops"])
    assert panel.small_print.isVisible() and "positions" in panel.small_print.text()


@needs_arpijia
def test_a_change_cancels_the_run_and_hiding_stops_it(qtbot, start, monkeypatch):
    monkeypatch.setattr(panels, "FIGHTS", 1_000_000)
    monkeypatch.setattr(panels, "MARGIN", 0)
    window, hero, foe = start(), giant(), mouse()
    panel = forecast_of(window, hero, foe)
    qtbot.waitUntil(lambda: panel.wins.text() == "100%")
    window.session.campaign.edit_all("swap", [hero.id], lambda c: setattr(c, "kind", "npc"))
    qtbot.waitUntil(lambda: "the party has nobody" in panel.advice.text())
    assert not panel.is_running and not panel.results.isVisible()
    window.session.campaign.edit_all("swap", [foe.id], lambda c: setattr(c, "kind", "pc"))
    qtbot.waitUntil(lambda: panel.difficulty.text() == "Hopeless")
    assert panel.is_running and panel.wins.text() == "0%"
    click(window.show_characters)
    assert not panel.is_running


@needs_arpijia
def test_a_fight_that_nobody_can_win_is_shown_as_a_draw(qtbot, start, monkeypatch):
    monkeypatch.setattr(panels, "FIGHTS", 40)
    walls = [make(kind, kind=kind, health=900_000) for kind in ("pc", "npc")]
    panel = finished(qtbot, forecast_of(start(), *walls))
    assert panel.difficulty.text() == "Stalemate"
    assert panel.draws.isVisible() and "100% are draws" in panel.draws.text()


@needs_arpijia
def test_two_fights_get_no_word_for_their_difficulty(qtbot, start, monkeypatch, cli):
    monkeypatch.setattr(panels, "FIGHTS", 2)
    panel = finished(qtbot, forecast_of(window := start(), giant(), mouse()))
    assert (panel.wins.text(), panel.difficulty.text()) == ("100%", "")
    window.session.save()
    words = ("simulate", "--party", "Giant", "--foes", "Mouse", "--fights")
    assert "too few fights" in cli(*words, 2) and "trivial" in cli(*words, 40)
    assert json.loads(cli(*words, 2, "--json"))["difficulty"] is None


@needs_arpijia
def test_a_killed_worker_is_told_of_and_the_next_run_has_new_ones(qtbot, start, monkeypatch):
    monkeypatch.setattr(panels, "FIGHTS", 1_000_000)
    monkeypatch.setattr(panels, "MARGIN", 0)
    monkeypatch.setattr(worker_pool, "usable_cores", lambda: 2)
    others = set(active_children())
    panel = forecast_of(start(), giant(), mouse())
    qtbot.waitUntil(lambda: len(set(active_children()) - others) == 2, timeout=60_000)
    (first := set(active_children()) - others).copy().pop().kill()
    assert "errors.log" in finished(qtbot, panel).advice.text() and not panel.results.isVisible()
    panel.start_over()
    qtbot.waitUntil(lambda: bool(set(active_children()) - others - first), timeout=60_000)
    assert panel.is_running and panel.results.isVisible()


@pytest.mark.skipif(len(systems.installed()) < 2, reason="one game cannot be mixed")
def test_mixed_games_get_a_message(qtbot, start):
    mixed = [make(game, game) for game in list(systems.installed())[:2]]
    panel = finished(qtbot, forecast_of(start(), *mixed))
    assert "one game" in panel.advice.text() and not panel.balance.isEnabled()


@needs_arpijia
def test_an_encounter_is_forecast_as_it_stands_and_is_not_changed(qtbot, start):
    window, hero = start(), mouse("Hero", "pc")
    forecast_of(window, hero, make("Ogre", kind="npc", health=2000))
    click(window.roster.to_combat)
    page = window.combat
    press(window, Key.Key_F, CTRL | Qt.KeyboardModifier.ShiftModifier)
    panel, encounter = finished(qtbot, page.forecast), page.controller.encounter
    assert panel.wins.text() == "0%" and not page.inspector.isVisible()

    # A prepared fight starts from the sheets as they then stand.
    before = list(encounter.history), dict(encounter.sources), encounter.log
    stronger = giant().model_copy(update={"id": hero.id})
    window.session.campaign.change("grow", {hero.id: stronger})
    assert finished(qtbot, panel).wins.text() == "100%"
    assert (encounter.history, encounter.sources, encounter.log) == before

    click(page.lobby.go)
    assert page.controller.encounter.state.open  # what is done meanwhile counts too
    ogre = next(each for each in page.controller.fight.combatants if each.name == "Ogre")
    page.controller.do("flee", Flee([ogre.id], on=True))
    assert "nobody standing" in finished(qtbot, panel).advice.text()


@pytest.mark.parametrize("game", systems.installed())
def test_balance_for_me_prepares_the_encounter_that_it_found(qtbot, start, game):
    window = start()
    panel = finished(qtbot, forecast_of(window, make("Hero", game, kind="pc")))
    click(panel.balance)
    balancing = dialog(window)
    kind = balancing.templates.rows[1].title
    click_row(balancing.templates, kind)
    choose(balancing.wanted, "Deadly")
    columns = finished(qtbot, balancing).curve.columns
    [taken] = [column for column in columns if column.stands_out]
    assert balancing.found.currentText().endswith("deadly") != balancing.shortfall.isVisible()
    click(balancing.ok)
    foes = [each.name for each in window.combat.controller.fight.combatants if each.side == "foes"]
    assert window.combat.isVisible() and len(foes) == int(taken.label)
    assert all(name.startswith(kind) for name in foes)
    assert [row.name for row in window.session.campaign.roster()] == ["Hero"]


@needs_arpijia
def test_balance_for_me_starts_on_a_kind_of_foe_that_is_in_the_fight(qtbot, start):
    window, wolf = start(), make("Dire Wolf 2", kind="npc")
    click(finished(qtbot, forecast_of(window, make("Hero", kind="pc"), wolf)).balance)
    assert dialog(window).headline.text() == "Dire Wolf"


@needs_arpijia
def test_balance_for_me_finds_a_level(qtbot, start):
    window = start()
    hero = make("Hero", kind="pc", level=8, armor="heavy", **{"class": "Battle Breaker"})
    click(finished(qtbot, forecast_of(window, hero)).balance)
    balancing = dialog(window)
    click_row(balancing.templates, "Goblin")
    choose(balancing.sought, "Level")
    balancing.given.setValue(2)
    columns = finished(qtbot, balancing).curve.columns
    assert columns[0].share > columns[-1].share
    level = balancing.found.currentData()
    click(balancing.ok)
    fight = window.combat.controller.fight
    assert [fight.sources[f.source_key].level for f in fight.combatants if f.side == "foes"] == [
        level
    ] * 2


@needs_arpijia
@pytest.mark.parametrize("on_combat", [False, True], ids=["roster", "combat"])
def test_balance_for_me_scales_a_stat_block_where_it_stands(qtbot, start, on_combat):
    window = start()
    troll = make("Troll", kind="npc", health=1000, attacks="Club +5 100 blunt")
    panel = forecast_of(window, make("Hero", kind="pc", health=200, damage=4), troll)
    if on_combat:
        window.roster.selection.send_to_combat()
        click(window.combat.forecast_button)
        panel = window.combat.forecast
    click(finished(qtbot, panel).balance)
    balancing = dialog(window)
    click_row(balancing.templates, "Troll")
    assert finished(qtbot, balancing).ok.text() == "Scale it for this fight"
    assert (percent := balancing.found.currentData()) < 100
    click(balancing.ok)
    fight = window.combat.controller.fight
    [scaled] = [each for each in fight.combatants if each.side == "foes"]
    assert (scaled.name, scaled.body.health) == ("Troll", 10 * percent)
    assert scaled.stats.plain_attack.damage[0].flat == percent
    assert window.session.campaign.find("Troll").block.numbers["health"] == 1000


def test_the_histogram_folds_rare_lengths_into_its_ends():
    rounds = Counter({1: 1, 3: 29, 4: 40, 5: 29, 40: 1})
    result = ForecastResult(Counter(wins=100), rounds)
    assert result.histogram(7) == pytest.approx({"≤3": 0.3, "4": 0.4, "5+": 0.3})
    assert result.histogram(2) == pytest.approx({"≤4": 0.7, "5+": 0.3})
    assert result.rounds_at(0.5) == 4


@needs_arpijia
def test_a_lopsided_fight_is_settled_at_once_and_says_why(qtbot, start, monkeypatch):
    monkeypatch.setattr(panels, "FIGHTS", 2500)
    panel = finished(qtbot, forecast_of(window := start(), giant(), mouse()))
    # With no loss, Wilson's interval is within 2 points from 189 fights on.
    assert panel.won.text() == "200 won of 200" and panel.cost.text() == "Nobody drops."
    click(panel.why)
    why = dialog(window)
    for tab, log in enumerate((why.typical, why.bad), 1):
        why.tabs.setCurrentIndex(tab)
        assert "Giant" in log.toPlainText() and "the party wins after" in log.toPlainText().lower()
