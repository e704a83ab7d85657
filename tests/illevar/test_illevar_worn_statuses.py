"""Statuses on armor and accessories, and at 0 HP. The values are worked out from the rulings."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Edit
from arpdesk.systems.illevar.content import Accessory, Armor
from tests.illevar.cards import fight, foe, hp, make
from tests.support import edited


def wearing(who, name, n=0, amount=None, kind="accessory", place="equipped"):
    model, type = {"accessory": (Accessory, "ring"), "armor": (Armor, "light")}[kind]
    status = {"name": name, "n": n, "amount": amount}
    card = model(kind=kind, id="c", name="Charm", origin="homebrew", type=type, statuses=[status])
    return edited(who, lambda draft: draft.acquire(card, place))


@pytest.mark.parametrize("kind", ["armor", "accessory"])
def test_a_worn_status_holds_and_does_not_count_down(kind):
    table = fight(wearing(make(), "Regen", 2, kind=kind), foe()).set("A", hp=5)
    for _ in range(3):
        table.end_turn().end_turn()
    assert hp(table, "A") == 5 + 2 + 2 + 2


@pytest.mark.parametrize(("place", "bonus"), [("equipped", 3), ("carried", 0), ("stash", 0)])
def test_it_holds_only_while_the_card_is_worn(place, bonus):
    table = fight(wearing(make(), "Brawn", 1, 3, place=place), foe())
    assert hp(table.use("Bare hands", 9, 4, at="B"), "B") == 20 - (4 + bonus)


def test_of_a_worn_and_a_gained_status_the_higher_n_counts():
    table = fight(make(), wearing(foe(), "Defense", 2), B=["Defense 3"])
    losses = []
    for _ in range(4):
        losses.append(20 - hp(table.set("B", hp=20).type("B", "-9"), "B"))
        table.end_turn().end_turn()
    assert losses == [9 - 3, 9 - 2, 9 - 2, 9 - 2]


def test_no_card_ends_a_worn_status():
    table = fight(wearing(make(items="Antidote"), "Poison", 1), foe()).use("Antidote", at="A")
    assert hp(table.end_turn(), "A") == 20 - 1


def test_a_worn_stun_is_rolled_against_in_every_turn():
    table = fight(wearing(make(), "Stun", 1), foe()).answer(2).end_turn().end_turn(1)
    assert table.log.count("loses the action") == 1


def test_worn_regen_does_not_raise_one_whom_poison_has_put_out():
    table = fight(wearing(make(), "Regen", 5), foe(), A=["Poison 2"]).set("A", hp=2)
    assert hp(table.end_turn(), "A") == 0


def test_a_worn_target_binds_until_its_wearer_is_out():
    table = fight(make(), wearing(foe(), "Target", 1), foe("C"))
    with pytest.raises(Refusal, match="must aim at B"):
        table.use("Bare hands", at="C")
    assert hp(table.type("B", "-20").use("Bare hands", 9, 4, at="C"), "C") == 20 - 4


@pytest.mark.parametrize(
    "put_out",
    [
        lambda table: table.set("B", hp=0),
        lambda table: table.type("B", "-20 hp"),
        lambda table: table.do(Edit(table["B"].id, life="down")),
        lambda table: table.type("B", "-20").set("B", {"Target 2": True}),
    ],
)
def test_target_binds_nobody_to_one_whom_the_storyteller_has_put_out(put_out):
    table = put_out(fight(make(), foe(), foe("C"), B=["Target 2", "Poison 3"]))
    assert hp(table.use("Bare hands", 9, 4, at="C"), "C") == 20 - 4
    assert "Poison" not in table.set("B", hp=5)["B"].statuses
