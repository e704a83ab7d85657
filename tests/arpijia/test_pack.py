"""Arpijia's pack: its lines, and a shopping trip in the window.

Prices are those of the starter packs: potion 20, dagger 6, rope 2, Leather jerkin 24 (40 points).
"""

import json

import pytest
from PySide6.QtTest import QTest

from arpdesk.core.content import Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.engine.answering import Answers
from arpdesk.engine.commands import Edit
from arpdesk.engine.solo import SELF, play_alone
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.sheet_play import SheetPlay
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.build import gear
from tests.support import CTRL, Key, choose, click, dialog, edited, make, open_tab, press, type_in


def things(who):
    return {who.content[id].name: count for id, count in who.counts().items()}


class Party:
    """Ann, with 100 money, a dagger and medium armor, and Bo, who has nothing."""

    def __init__(self, campaign):
        ann = make("Ann", money=100, weapons="Dagger", torso="medium")
        campaign.add("party", [ann, make("Bo the Bold"), make("Ivy", "illevar")])
        self.campaign = campaign

    def run(self, *lines, who="Ann"):
        sheet = SheetPlay(self.campaign, self.campaign.find(who).id)
        return [said.text for line in lines for said in sheet.run_line(line, Answers.unattended())]

    @property
    def ann(self):
        return self.campaign.find("Ann")

    @property
    def bo(self):
        return self.campaign.find("Bo the Bold")


@pytest.fixture
def party(campaign):
    return Party(campaign)


def test_everything_but_the_quest_stone_has_a_price():
    assert [thing.name for thing in SYSTEM.library.of(Thing) if not thing.price] == [
        "Lectrus Stone"
    ]


def test_buying_selling_and_haggling(party):
    assert party.run("BUY 3 healing potions")[0] == "Ann buys Healing potion ×3 for 60"
    party.run("sell potion", "buy rope x2 for 3 gold", "buy silver mirror for 7")
    assert [line.amount for line in party.ann.ledger] == [100, -60, 10, -3, -7]
    party.run("sell all ropes for 9", "drop mirror")
    assert party.ann.money == 49
    assert things(party.ann) == {"Dagger": 1, "Leather jerkin": 1, "Healing potion": 2}


def test_damaged_armor_fetches_its_share_of_half_the_price(party):
    dent = Edit(SELF, {"torso": 10})
    party.campaign.edit("dent", party.ann.id, lambda ann: play_alone(SYSTEM, ann, dent))
    assert party.run("sell jerkin")[0] == "Ann sells Leather jerkin for 3"  # 24 / 2 × 10 / 40


def test_a_thing_from_the_first_release_has_todays_price(party):
    unpriced = SYSTEM.library["dagger"].model_copy(update={"price": 0})
    party.campaign.edit("old", party.ann.id, lambda ann: ann.keep_copy(unpriced))
    assert party.run("sell dagger")[0] == "Ann sells Dagger for 3"


def test_typed_things_pile_up_and_keep_their_ids(party):
    party.run("get 3 wolf pelts", "get 2 torches", "get a knife", 'get "Potion"', "get 2 daggers")
    ids = [pile.id for pile in party.ann.gear]
    party.run("get a wolf pelt", "get Torch ×2", "get 2 knives", "drop 3 torches", "drop 2 daggers")
    assert [pile.id for pile in party.ann.gear] == ids[:-2]  # the dagger in hand has stayed
    assert things(party.ann) == {
        "Dagger": 1, "Leather jerkin": 1, "Wolf pelts": 4, "Torch": 1, "Knife": 3, "Potion": 1,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("buy 6 healing potions", "needs 20 more"),
        ("buy potion", "Healing potion or Greater healing potion"),
        ("buy daggr", "Did you mean Dagger"),
        ("buy lectrus stone", "no price"),
        ("buy rope for -5", "less than 0"),
        ("get healng potion", "Did you mean Healing potion"),
        ("get 0 ropes", "from 1 to"),
        ("get -2 ropes", "from 1 to"),
        ("get 1.5 ropes", "not a whole number"),
        ("get 101 daggers", "at most 100"),
        ("get 40 gold", r"money \+40"),
        ("get", "get 3 wolf pelts"),
        ("sell 2 daggers", "only 1"),
        ("drop rope", "has no “rope”"),
        ("give dagger", "give rope to Mira"),
        ("give dagger to Ann", "no other Arpijia character"),
        ("give dagger to Ivy", "no other Arpijia character"),
        ("give 101 to Bo", "needs 1 more"),
        ("give -5 to Bo", "at least 1"),
        ("byu rope", "Did you mean “buy”"),
    ],
)
def test_a_bad_line_names_its_cause_and_changes_nothing(party, line, cause):
    before = party.ann, party.bo
    with pytest.raises(Refusal, match=cause):
        party.run(line)
    assert (party.ann, party.bo) == before


def test_a_gift_keeps_its_damage_and_its_secret_and_is_one_step(party):
    def curse(ann):
        play_alone(SYSTEM, ann, Edit(SELF, {"torso": 10}))
        ann.keep_copy(ann.content["medium-torso"].with_secret("cursed"))

    party.campaign.edit("curse", party.ann.id, curse)
    party.run("get leather jerkin", who="Bo the Bold")
    before = party.ann, party.bo
    assert party.run("give jerkin to bo") == ["Ann gives Leather jerkin to Bo the Bold"]
    held = [(g.in_use, g.wear, party.bo.content[g.entry].secret) for g in party.bo.gear]
    assert held == [(True, 0, ""), (False, 30, "cursed")] and things(party.ann) == {"Dagger": 1}
    assert "cursed" not in party.bo.for_players().model_dump_json()
    party.campaign.undo()
    assert (party.ann, party.bo) == before


def test_giving_money_and_like_things_by_command(party, cli):
    party.run("get 2 keys to the crypt", who="Bo the Bold")
    party.campaign.save()
    lines = "get 3 keys to the crypt", "give 2 keys to the crypt to Bo", "give 30 gold to Bo"
    assert "Ann gives 30 to Bo the Bold" in json.loads(cli("play", "Ann", *lines, "--json"))["log"]
    ann, bo = (Campaign().find(name) for name in ("Ann", "Bo the Bold"))
    assert (ann.money, bo.money, [pile.count for pile in bo.gear]) == (70, 30, [4])


def test_all_the_gear_of_the_fallen_can_be_handed_over():
    fallen, hero = make(weapons="Mace, Ember rod", armor="light", items="Rope ×2"), make("Bo")
    had = things(fallen)
    inventory.give(SYSTEM, fallen, hero, fallen.piles())
    assert (things(fallen), things(hero)) == ({}, had)


@pytest.mark.parametrize("game", ["illevar", "tainted-arena", "arcanist"])
def test_the_small_games_trade_through_the_same_functions(campaign, game):
    game = campaign.game(game)
    thing, one, other = game.library.of(Thing)[0], game.new("One"), game.new("Other")
    start = one.money
    one.award(one.currency, 9, "Found")
    inventory.buy(game, one, thing, 2, total=9)
    inventory.give(game, one, other, inventory.portions_named(game, one, thing.name))
    inventory.sell(game, one, one.piles()[:], total=4)
    assert (things(one), things(other), one.money) == ({}, {thing.name: 1}, start + 4)


def test_swapping_armor_loses_no_piece_but_a_field_leaves_no_spare():
    hero = make(armor="light", torso="medium")
    assert "Cloth tunic" not in things(hero)
    swapped = hero
    for weight in ("heavy", "light", "heavy", "medium"):
        swapped = edited(swapped, lambda h, w=weight: gear.put_on(h, SYSTEM.library[f"{w}-torso"]))
    assert swapped.gear[:4] == hero.gear and len(swapped.gear) == 6


def test_a_shopping_trip(window):
    campaign, editor = window.session.campaign, window.characters.editor
    tab = open_tab(window, "Gear")
    pack, start = tab.pack, editor.character

    # Browsing changes nothing.
    box = tab.slot_rows["torso"].piece
    QTest.keyClick(box, Key.Key_Down)
    for key in (Key.Key_Down, Key.Key_Up, Key.Key_Escape):
        QTest.keyClick(box.view(), key)
    assert editor.character == start

    type_in(pack.search, "3 wolf pelts", enter=True)
    assert pack.things.rows[pack.things.currentRow()].title == "Wolf pelts ×3"
    click(pack.sell)
    type_in(dialog(window).count, "2")
    type_in(dialog(window).total, "50", enter=True)
    assert editor.character.money == start.money + 50

    click(pack.shop)
    shop = dialog(window)
    type_in(shop.search, "healing")
    type_in(shop.count, "2", enter=True)
    type_in(shop.search, "runed", enter=True)  # it costs 1,000
    assert shop.ok.text() == f"{1000 - start.money - 10:,} short"
    assert "Runed cuirass" not in things(editor.character)
    click(shop.take)
    shop.reject()
    assert editor.character.money == start.money + 10

    campaign.edit("hurt", start.id, lambda hero: setattr(hero, "health_lost", 100))
    type_in(pack.search, "potions", enter=True)
    assert [row.title for row in pack.things.rows] == ["Healing potion ×4"]
    press(window, Key.Key_Return)
    assert (editor.character.health_lost, things(editor.character)["Healing potion"]) == (60, 3)

    click(pack.give)
    friend = campaign.character(dialog(window).taker.currentData())
    choose(dialog(window).what, "Runed cuirass")
    click(dialog(window).ok)
    assert things(campaign.character(friend.id))["Runed cuirass"] == 1
    press(window, Key.Key_Z, CTRL)
    assert campaign.character(friend.id) == friend and "Runed cuirass" in things(editor.character)

    open_tab(window, "Play")
    type_in(box := editor.log_panel.box, "drop 2 hea")
    assert box.text() == "drop 2 healing potion"
    type_in(box, f"give rope to {friend.name[:2]}")
    assert box.text() == f"give rope to {friend.name}"
    for unclear in ("drop ", "buy plate"):
        type_in(box, unclear)
        assert box.text() == unclear
