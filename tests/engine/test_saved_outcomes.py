"""A saved fight keeps what happened, even if the program's rules or words have changed since."""

import pytest

from arpdesk.engine.commands import AddNote
from arpdesk.engine.encounter import ASKED_AGAIN, DROPPED
from arpdesk.engine.prompts import PlainRoll
from arpdesk.storage.fights.encounter_file import Writer, decode
from arpdesk.systems.arpijia.play import abilities, attack, hitting
from arpdesk.systems.arpijia.play.combat import ArpijiaCombat
from tests.arpijia.fights import duel_of, foe
from tests.support import make


def reopened(table):
    table.encounter = decode(Writer(table.encounter).encode())
    return table


def add_a_rule(monkeypatch):
    """Every attack now starts with a roll that old files have no answer to."""

    def pay(table, actor, *rest, pay=abilities.pay):
        table.roll(PlainRoll(actor, "courage", "courage roll", 6))
        pay(table, actor, *rest)

    monkeypatch.setattr(abilities, "pay", pay)


@pytest.fixture
def hit():
    """A plain attack has hit for 10."""
    return duel_of(make("Hero", willpower=1)).use("Plain attack", 5, at="Foe")


def test_a_finished_action_can_still_be_rerolled_after_reopening(hit):
    assert reopened(hit).take("Reroll", 20).lost("Foe") == 20


@pytest.mark.parametrize("change", ["a new roll", "other damage", "a broken rule"])
def test_a_finished_action_stands_under_new_rules(hit, monkeypatch, change):
    log = hit.log
    if change == "a new roll":
        add_a_rule(monkeypatch)
    else:
        monkeypatch.setattr(
            hitting, "hit_harms", lambda *_: [] if change == "other damage" else 1 / 0
        )
    assert (reopened(hit).lost("Foe"), hit.log, hit.asked, hit.offers) == (10, log, None, [])
    hit.do(AddNote("Later")).encounter.undo()
    assert (hit.lost("Foe"), hit.log, hit.encounter.notice) == (10, log, "")


def test_a_changed_label_keeps_an_unfinished_actions_answers(monkeypatch):
    table = duel_of(make("Hero")).set("Foe", ap=3).use("Plain attack", 15, at="Foe")
    monkeypatch.setattr(attack.AttackRoll, "name", "roll to hit")
    assert (reopened(table).asked, table.encounter.notice) == ("Foe: evade", "")
    assert table.answer(0).lost("Foe") == 10


def test_an_unfinished_action_that_no_longer_fits_is_asked_again(monkeypatch):
    table = duel_of(make("Hero")).set("Foe", ap=3).use("Plain attack", 15, at="Foe")
    table.type("Foe", "-7")  # while the question stands open
    add_a_rule(monkeypatch)
    assert (reopened(table).asked, table.encounter.notice) == ("Hero: courage", ASKED_AGAIN)
    assert (table.lost("Foe"), table["Hero"].ap) == (7, 10)
    assert reopened(table.answer(6, 15, 0)).lost("Foe") == 7 + 10


def test_an_unfinished_action_that_is_gone_is_dropped_and_the_fight_goes_on(monkeypatch):
    table = duel_of(make("Hero"), foe()).use("Plain attack", at="Foe").type("Foe", "-7")
    monkeypatch.setattr(ArpijiaCombat, "actions", lambda *_: [])
    assert (reopened(table).asked, table.encounter.notice) == (None, DROPPED)
    assert reopened(table.end_turn(1)).lost("Foe") == 7 and table.active == "Foe"
