"""Money as a ledger in every game, the purse that changes it, and number boxes that take sums."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox

from arpdesk import systems
from arpdesk.core import ledger
from arpdesk.core.errors import Refusal, about
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.core.ledger import LedgerLine
from arpdesk.core.purse import typed_change
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.gui.base.sum_box import HalvesSumBox, SumBox
from arpdesk.storage import character_file
from tests.support import CTRL, Key, click, dialog, edited, make, open_tab, press, type_in

GAMES = list(systems.installed())


def holding(amount, game="arpijia"):
    return make(system=game, **{"silver" if game == "tainted-arena" else "money": amount})


def paid(character, change, reason=""):
    upkeep = upkeep_of(systems.system(character.system))
    return edited(character, lambda draft: upkeep.change_money(draft, change, reason))


def version_1(game):
    return json.loads(
        (Path(__file__).parent / game.replace("-", "_") / "character-1.json").read_bytes()
    )


def opened(data):
    with about("The file"):
        return character_file.decode(json.dumps(data).encode())


@pytest.mark.parametrize(
    ("typed", "change", "reason"),
    [
        ("+40", 40, ""),
        ("-35 potions", -35, "potions"),
        ("150-35", 15, ""),
        ("150", 50, ""),
        (" − 35 - 5  half-plate ", -40, "half-plate"),
        ("-35 3 potions", -35, "3 potions"),
        ("-35, potions", -35, "potions"),
        ("-35 - potions", -35, "potions"),
        ("+1,200 loot", 1200, "loot"),
        ("1 200", 1100, ""),
    ],
)
def test_what_is_typed_into_a_purse_of_100(typed, change, reason):
    assert typed_change(typed, 100) == (change, reason)


@pytest.mark.parametrize(
    "typed", ["", "potions", "-", "5+", "5 +", "+2d6", "5k", "-3.5", "-3 x 5", "-35 100 arrows"]
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        typed_change(typed, 100)


@pytest.mark.parametrize("game", GAMES)
def test_an_award_and_a_payment_are_dated_lines(game):
    start = holding(60, game)
    gm = paid(start, 50, "bounty")
    player = character_file.decode(character_file.export(paid(start, -35, "potions")))
    assert (gm.money, player.money) == (110, 25)
    assert sum(line.amount for line in player.ledger) == 25
    assert abs(player.ledger[-1].date - datetime.now(UTC)) < timedelta(minutes=5)
    with pytest.raises(Refusal, match=r"Terron has 25 \w+, and needs 15 more to pay 40"):
        paid(player, -40)
    with pytest.raises(Refusal, match="at most 999,999,999"):
        paid(player, 999_999_975)


def test_setting_the_money_writes_the_difference_and_only_once():
    game, hero = systems.system("arpijia"), holding(42)
    for _ in range(2):
        hero = with_fields(game, hero, {"money": "150"})
    assert [line.amount for line in hero.ledger] == [42, 108]
    assert cells_of(game, hero)["money"] == game.sheet(hero).money == 150
    with pytest.raises(Refusal, match="money"):
        with_fields(game, hero, {"money": "-5"})


@pytest.mark.parametrize("game", GAMES)
def test_version_1_keeps_its_money_and_lines_with_the_same_ids_everywhere(game):
    old = version_1(game)
    old["ledger"] = lines = old.get("ledger", [])
    lines += [{"text": "Twice", "currency": "xp", "amount": 5}] * 2
    silver = 100 + sum(line["amount"] for line in lines if line["currency"] == "silver")
    one, other = opened(old), opened(old)
    assert one.money == (silver if game == "tainted-arena" else old.get("money", 0))
    assert one.ledger == other.ledger and len({line.id for line in one.ledger}) == len(one.ledger)
    kept = [(line.text, line.amount) for line in one.ledger if line.id != ledger.OPENING]
    assert kept == [(line["text"], line["amount"]) for line in lines]


@pytest.mark.parametrize(("key", "value"), [("money", -1), ("money", "lots"), ("ledger", [3])])
def test_a_damaged_version_1_names_the_field(key, value):
    with pytest.raises(Refusal, match=key):
        opened(version_1("arpijia") | {key: value})


def test_a_long_ledger_is_folded(monkeypatch):
    monkeypatch.setattr(ledger, "MAX_MONEY_LINES", 10)
    hero = make()
    for day in range(1, 31):
        date = datetime(2020, 1, day, tzinfo=UTC)
        hero.record(LedgerLine(date=date, text="Wages", currency="money", amount=day))
        assert hero.money == day * (day + 1) / 2 and len(hero.ledger) <= 10
    assert hero.ledger[0].folds + len(hero.ledger) - 1 == 30


def test_a_full_ledger_of_version_1_opens_and_refuses_more():
    lines = [{"text": "", "currency": "xp", "amount": 1}] * 10_000
    full = opened(version_1("tainted-arena") | {"ledger": lines})
    with pytest.raises(Refusal, match="full at 10,000 lines"):
        paid(full, 1)


@pytest.mark.parametrize(
    ("game", "tab"),
    [("arpijia", "Play"), *((game, "Points" if game == "arcanis" else "Gear") for game in GAMES)],
)
def test_the_purse_previews_pays_refuses_and_lists(start, game, tab):
    window = start()
    window.session.campaign.add("add", [holding(100, game)])
    purse, editor = open_tab(window, tab).purse, window.characters.editor
    for typed, money in (("+40", 140), ("-35 potions", 105), ("150-35", 115), ("150", 150)):
        before = editor.character.money
        type_in(purse.change, typed)
        assert f"{before} → {money}" in purse.note.text() and editor.character.money == before
        press(window, Key.Key_Return)
        assert (editor.character.money, purse.money.text()) == (money, str(money))
    press(window, Key.Key_Z, CTRL)
    type_in(purse.change, "-200 horse", enter=True)
    assert "needs 85 more" in purse.note.text() and editor.character.money == 115
    click(purse.history)
    rows = [(row.title, row.aside) for row in dialog(window).lines.rows]
    assert rows[:2] == [("Received", "+10 → 115"), ("potions", "−35 → 105")]
    dialog(window).reject()
    boxes = window.findChildren(QAbstractSpinBox)
    assert all(isinstance(box, SumBox | HalvesSumBox) for box in boxes)


@pytest.mark.parametrize("kind", [SumBox, HalvesSumBox])
@pytest.mark.parametrize(
    ("minimum", "is_pool", "present", "typed", "value"),
    [
        (0, False, 50, "-35", 15),
        (0, False, 50, "+20", 70),
        (0, False, 50, "150-65", 85),
        (0, False, 50, "7", 7),
        (0, False, 50, "+999", 100),
        (0, False, 50, "-999", 0),
        (0, False, 50, "5+", 50),
        (0, False, 50, "x", 50),
        (-10, False, 5, "-2", -2),
        (-10, False, 5, "-2-3", -5),
        (-10, True, 5, "-7", -2),
        (-10, True, -4, "-4", -8),
        (-10, True, -4, "", -4),
        (-10, True, 5, "0-2", -2),
    ],
)
def test_a_number_box_takes_a_sum_or_a_change(qapp, kind, minimum, is_pool, present, typed, value):
    box = kind(minimum=minimum, maximum=100, value=present)
    box.is_pool = is_pool
    box.setSuffix(" / 100")
    type_in(box, typed, enter=True)
    QTest.keyClick(box, Key.Key_Return)  # a second Enter changes nothing more
    assert box.value() == value


def test_a_change_counts_from_the_number_that_was_erased(qapp):
    box = SumBox(maximum=999, value=150)
    for key in (Key.Key_End, *[Key.Key_Backspace] * 3):
        QTest.keyClick(box, key)
    QTest.keyClicks(box, "-35\r")
    assert box.value() == 115
    type_in(box, "-15", enter=True)
    assert box.value() == 100
