"""Two or three campaigns edit one character apart, and exchange its file."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from arpdesk import systems
from arpdesk.core import ledger
from arpdesk.core.character import Adjustment
from arpdesk.core.field_io import with_fields
from arpdesk.core.merging import stamping
from arpdesk.core.stamps import MAX_PLACES
from arpdesk.storage import character_file, importing, secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Gear
from tests.support import Key, click, dialog, drop, make


class Person:
    """Someone with a campaign of their own, which holds one character."""

    def __init__(self, name, file):
        self.campaign = Campaign(Path(name).absolute())
        self.id = character_file.decode(file).id
        self.merge(file)

    @property
    def character(self):
        return self.campaign.character(self.id)

    @property
    def facts(self):
        return self.character.model_dump(exclude={"stamps"})

    def edit(self, change):
        self.campaign.edit("edit", self.id, change)

    def set(self, **fields):
        self.edit(lambda character: vars(character).update(fields))

    def file(self):
        return character_file.export(self.character)

    def merge(self, file, take="merge", pick=None):
        """Import a file, and return its conflicts in words."""
        [incoming] = importing.plan(self.campaign, [character_file.decode(file)])
        incoming.take = take
        conflicts = incoming.conflicts
        incoming.picks = {conflict.path: pick for conflict, _ in conflicts if pick}
        importing.apply(self.campaign, [incoming])
        return [tuple(words) for _, words in conflicts]


def people(character, count=2):
    return [Person(f"place {n}", character_file.export(character)) for n in range(count)]


@pytest.fixture
def table():
    return people(make(money=100, items="Healing potion x3"))


def award(hero):
    hero.gear.append(Gear(entry="torch"))
    hero.award("money", 50, "Reward")


def pile(hero, entry):
    return next((each for each in hero.gear if each.entry == entry), None)


def drink(hero):
    pile(hero, "healing-potion").count -= 1


def drop_potions(hero):
    hero.gear.remove(pile(hero, "healing-potion"))


def test_both_sides_keep_all_four_changes(table):
    gm, player = table
    gm.edit(award)
    player.set(level=2, notes="We met a ferryman.")
    player.edit(lambda hero: hero.award("money", -35, "Potions"))
    from_gm, from_player = gm.file(), player.file()
    assert gm.merge(from_player) == player.merge(from_gm) == []
    for hero in (gm.character, player.character):
        assert (hero.level, hero.notes, hero.money) == (2, "We met a ferryman.", 115)
        assert pile(hero, "torch").count == 1


def test_a_repeated_or_older_file_changes_nothing(table):
    gm, player = table
    files = [player.file()]
    for change in (award, drink, drop_potions, lambda hero: hero.gear.clear()):
        player.edit(change)
        files.append(player.file())
    gm.merge(files[-1])
    gm.set(level=3)
    merged, steps = gm.character, len(gm.campaign.history.done)
    assert [gm.merge(file) for file in files] == [[]] * 5
    assert (gm.character, len(gm.campaign.history.done)) == (merged, steps)
    assert (merged.gear, merged.money) == ([], 150)


def test_going_back_to_an_earlier_value_is_a_change(table):
    gm, player = table
    gm.set(health_lost=30)
    player.merge(gm.file())
    player.set(health_lost=0)
    assert gm.merge(player.file()) == []
    assert gm.character.health_lost == 0


def test_one_thing_is_merged_field_by_field(table):
    gm, player = table
    gm.edit(lambda hero: setattr(pile(hero, "healing-potion"), "in_use", True))
    player.edit(drink)
    assert gm.merge(player.file()) == []
    potions = pile(gm.character, "healing-potion")
    assert (potions.count, potions.in_use) == (2, True)


def test_two_pieces_put_on_one_slot_are_both_kept_and_pointed_out(table):
    game = systems.system("arpijia")
    for person, weight in zip(table, ("light", "heavy"), strict=True):
        piece = gear.ordinary(game.library, "torso", weight)
        person.edit(lambda hero, piece=piece: gear.put_on(hero, piece))
    gm, player = table
    gm.merge(player.file())
    assert len(gm.character.gear) == 3
    assert "worn in one place" in game.sheet(gm.character).problems[-1].text


def test_health_is_never_parted_from_dying(table):
    gm, player = table
    gm.set(health_lost=999, life="dying")
    player.set(health_lost=5)
    assert len(gm.merge(player.file())) == 1
    assert (gm.character.health_lost, gm.character.life) == (5, "up")


@pytest.mark.parametrize(("pick", "level"), [(None, 4), ("ours", 3)])
def test_a_conflict_is_settled_once_for_both_sides(table, pick, level):
    gm, player = table
    gm.set(level=3)
    player.set(level=4)
    assert gm.merge(file := player.file(), pick=pick) == [("Level", "3", "4")]
    assert gm.merge(file) == player.merge(gm.file()) == []
    assert gm.character.level == player.character.level == level


@pytest.mark.parametrize("pick", ["ours", "theirs"])
@pytest.mark.parametrize("changes", [(drink, drop_potions), (drop_potions, drink)])
def test_removing_what_the_other_has_changed_is_a_conflict(table, changes, pick):
    for person, change in zip(table, changes, strict=True):
        person.edit(change)
    gm, player = table
    expected = (gm if pick == "ours" else player).character.gear
    [(subject, *sides)] = gm.merge(player.file(), pick=pick)
    assert (subject, "not there" in sides) == ("Gear, Healing potion", True)
    assert player.merge(gm.file()) == []
    assert gm.character.gear == player.character.gear == expected


def test_undo_forgets_a_merge_so_that_it_can_be_made_again(table):
    gm, player = table
    player.edit(award)
    gm.merge(player.file())
    gm.campaign.undo()
    assert gm.character.money == 100
    gm.merge(player.file())
    assert gm.character.money == 150


def test_taking_an_older_file_whole_is_a_change_that_the_next_merge_carries(table):
    gm, player = table
    old = gm.file()
    gm.set(level=5)
    player.merge(gm.file())
    gm.merge(old, take="both")
    assert player.merge(gm.file()) == []
    assert player.character.level == 1


def test_a_merge_keeps_our_secrets(table):
    def hide(hero):
        hero.gm_notes, hero.secret_tags = "A traitor", ["traitor"]
        hero.keep_copy(hero.content["healing-potion"].with_secret("Poison"))

    gm, player = table
    gm.edit(hide)
    player.merge(gm.file())
    player.set(tags=["brave", "Traitor"])
    assert gm.merge(player.file()) == []
    hero = gm.character
    assert (hero.gm_notes, hero.tags, hero.secret_tags) == ("A traitor", ["brave"], ["traitor"])
    assert [entry.secret for entry in hero.secrets] == ["Poison"]


def test_a_tag_that_an_export_hid_is_not_taken_as_removed(table):
    gm, player = table
    gm.set(tags=["cultist"])
    gm.campaign.add("add", [make("Other", secret_tags="Cultist")])
    [exported] = secret_tags.marked(gm.campaign, [gm.character])
    player.merge(character_file.export(exported))
    gm.merge(player.file())
    assert (gm.character.secret_tags, player.character.tags) == (["cultist"], [])


def test_ledgers_that_both_fold_count_every_line_once(table, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_MONEY_LINES", 10)
    gm, player = table
    for _ in range(8):
        gm.edit(lambda hero: hero.award("money", 1, "Wages"))
    player.merge(gm.file())
    for _ in range(3):
        gm.edit(lambda hero: hero.award("money", 10, "Loot"))
        player.edit(lambda hero: hero.award("money", -2, "Ale"))
    assert gm.character.ledger[0].folds == player.character.ledger[0].folds > 0
    assert gm.merge(player.file()) == []
    assert gm.character.money == 100 + 8 + 30 - 6


def test_what_is_remembered_does_not_grow():
    hero = make()
    for place in range(MAX_PLACES + 20):
        after = hero.model_copy(update={"tags": [f"tag {place}"]})
        after.stamps = stamping.after_edit(hero, after, f"place{place}")
        hero = after
    assert len(hero.stamps.seen) == MAX_PLACES + 1
    assert list(hero.stamps.parts) == ["tags"]
    assert len(hero.stamps.parts["tags"]) == 1


def test_the_command_line_names_conflicts_and_a_missing_past(cli, campaign):
    hero = make(level=2, notes="Mine")
    campaign.add("add", [hero])
    campaign.save()
    other = hero.model_copy(update={"level": 3, "notes": "Theirs"})
    Path("sent.json").write_bytes(character_file.export(other))
    said = cli("import", "sent.json", "--take", "merge")
    assert "no common past" in said
    assert "Conflict in Level: yours was 2, and the file's is 3, which wins." in said
    assert "yours was “Mine”, and the file's is “Theirs”" in said
    assert json.loads(cli("show", "Terron", "--json"))["notes"] == "Theirs"

    player = Person("player", character_file.export(other))
    player.set(notes="Later")
    Path("sent.json").write_bytes(player.file())
    assert "Conflict" not in cli("import", "sent.json", "--take", "merge")
    assert json.loads(cli("show", "Terron", "--json"))["notes"] == "Later"


def test_the_window_merges_by_default_and_shows_conflicts_side_by_side(start, campaign, qtbot):
    campaign.add("add", [hero := make(money=100)])
    player = Person("player", character_file.export(hero))
    campaign.edit("award", hero.id, award)
    campaign.edit("edit", hero.id, lambda h: vars(h).update(level=3, notes="<b>Wanted</b>"))
    campaign.save()
    player.set(level=4, notes="Ferryman", player="Ana")
    (path := Path("sent.json").absolute()).write_bytes(player.file())
    drop(window := start(), path)
    table = dialog(window).conflicts
    rows = [[table.item(row, n).text() for n in range(3)] for row in range(table.rowCount())]
    assert rows == [["Notes", "“<b>Wanted</b>”", "“Ferryman”"], ["Level", "3", "4"]]
    for row in (0, 1):
        table.setCurrentCell(row, 1)
        qtbot.keyClick(table, Key.Key_Space)
    assert [row.title for row in dialog(window).changes.rows] == ["Player", "Notes"]
    click(dialog(window).ok)
    merged = window.session.campaign.character(hero.id)
    assert (merged.level, merged.money, merged.player) == (3, 150, "Ana")
    assert merged.notes == "<b>Wanted</b>\nFerryman"
    window.session.campaign.undo()
    assert window.session.campaign.character(hero.id) == campaign.character(hero.id)


class Edits:
    """Makes random edits, and keeps its own account of what must be left when all have met."""

    def __init__(self, dice, start):
        self.dice, self.money = dice, start.money
        self.added, self.removed, self.counters = set(), set(), {}
        self.made = Counter()

    def make(self, who, character):
        self.made[who] += 1
        mark = f"{who}.{self.made[who]}"
        match self.dice.choice(["money", "tag", "untag", "adjust", "counter", "clash"]):
            case "money":
                character.award(character.currency, amount := self.dice.randint(1, 99), mark)
                self.money += amount
            case "tag":
                character.tags.append(mark)
                self.added.add(mark)
            case "untag" if character.tags:
                self.removed.add(character.tags.pop(self.dice.randrange(len(character.tags))))
            case "adjust":
                character.adjustments.append(Adjustment(stat="luck", amount=1, reason=mark))
                self.added.add(mark)
            case "counter":  # each person has their own, so these never conflict
                character.counters[f"of {who}"] = self.counters[f"of {who}"] = self.made[who]
            case "clash":
                character.notes = mark


@pytest.mark.parametrize("system", list(systems.installed()))
@pytest.mark.parametrize("seed", range(2))
def test_random_edits_exchanged_in_any_order_converge_and_lose_nothing(system, seed):
    game, dice = systems.system(system), random.Random(f"{system} {seed}")
    start = with_fields(game, systems.examples(game, game.options())[0], {"tags": "party"})
    everyone, edits, files = people(start, 2 + seed % 2), Edits(dice, start), []
    for _ in range(40):
        person = everyone[who := dice.randrange(len(everyone))]
        if files and dice.random() < 0.4:
            conflicts = person.merge(dice.choice(files), pick=dice.choice(["ours", "theirs"]))
            assert {subject for subject, *_ in conflicts} <= {"Notes"}
        else:
            person.edit(lambda character, who=who: edits.make(who, character))
        files.append(person.file())
    first, *others = everyone
    for other in others:
        first.merge(other.file())
    for other in others:
        other.merge(first.file())
        assert other.facts == first.facts
    end = first.character
    marks = [*end.tags, *(each.reason for each in end.adjustments if each.stat == "luck")]
    assert sorted(marks) == sorted((edits.added | {"party"}) - edits.removed)
    assert (end.money, end.counters) == (edits.money, edits.counters)


@pytest.mark.parametrize("system", list(systems.installed()))
@pytest.mark.parametrize("seed", range(2))
def test_copies_converge_even_if_every_edit_conflicts(system, seed):
    """Each edit turns the character into one of the game's examples, and so changes most of it."""
    game, dice = systems.system(system), random.Random(f"{system} {seed}")
    examples = systems.examples(game, game.options())
    both, files = people(examples[0]), []
    for _ in range(8):
        person, other = dice.choice(both), dice.choice(examples).checked_copy()
        person.edit(lambda c, other=other: vars(c).update(vars(other), id=c.id, stamps=c.stamps))
        files.append(person.file())
        dice.choice(both).merge(dice.choice(files), pick=dice.choice(["ours", "theirs"]))
    gm, player = both
    gm.merge(player.file())
    player.merge(gm.file())
    assert gm.facts == player.facts
