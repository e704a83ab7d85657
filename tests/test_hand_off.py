"""A player sends a character that the campaign already has."""

import pytest

from arpdesk import systems
from arpdesk.storage import character_file, importing
from tests.support import choose, click, click_row, dialog, drop, edited, make

needs = {
    id: pytest.mark.skipif(id not in systems.installed(), reason="that game is not installed")
    for id in ("arpijia", "arcanist", "illevar", "tainted-arena")
}


def changed(character, **fields):
    return edited(character, lambda draft: [setattr(draft, *pair) for pair in fields.items()])


def hurt(character, amount):
    if hasattr(character, "lost"):
        return changed(character, lost={next(iter(systems.sheet_of(character).pools)): amount})
    return changed(character, health_lost=amount)


def taken(campaign, ours, theirs, take):
    campaign.add("add", [ours.checked_copy()])
    [arrival] = importing.plan(campaign, [theirs])
    arrival.take = take
    [result] = importing.apply(campaign, [arrival])
    return unstamped(campaign.character(result.id))


def unstamped(character):
    return character.model_copy(update={"stamps": None})


@pytest.fixture(params=list(systems.installed()))
def someone(request):
    game = systems.system(request.param)
    return systems.examples(game, game.options())[0]


@pytest.mark.parametrize(
    ("take", "name", "lost"), [("both", "Theirs", 3), ("build", "Theirs", 1), ("wear", "Ours", 3)]
)
def test_the_build_and_the_wear_are_taken_apart(campaign, someone, take, name, lost):
    gms = {"gm_notes": "A spy", "tags": ["watched"], "status": "fled", "template": True}
    ours = hurt(changed(someone, name="Ours", **gms), 1)
    result = taken(campaign, ours, hurt(changed(someone, name="Theirs", tags=[]), 3), take)
    life = systems.sheet_of(result).life
    assert (result.name, life.max - life.current) == (name, lost)
    assert result.model_dump(include=set(gms)) == gms
    campaign.undo()
    assert campaign.character(someone.id) == ours


def test_the_changes_are_listed_apart(campaign, someone):
    campaign.add("add", [someone])
    [arrival] = importing.plan(campaign, [hurt(changed(someone, name="Theirs"), 3)])
    life = systems.sheet_of(someone).life
    assert arrival.build_changes == [("Name", someone.name, "Theirs")]
    assert arrival.wear_changes == [(life.label, str(life.max), str(life.max - 3))]


def test_a_character_is_restored_beside_itself_and_shares_nothing(campaign, someone):
    copy = taken(campaign, someone, someone, "copy")
    campaign.edit("tag", copy.id, lambda draft: draft.tags.append("copy"))
    assert len(campaign.roster()) == 2
    assert campaign.character(someone.id) == someone and "copy" not in someone.tags


@pytest.mark.parametrize("take", ["both", "build", "wear"])
def test_the_same_file_again_changes_nothing_but_leaves_the_trash(campaign, someone, take):
    assert taken(campaign, changed(someone, in_trash=True), someone, take) == someone


@needs["arpijia"]
def test_dents_follow_their_piece_and_potions_are_wear(campaign):
    ours = make(torso="heavy", head="heavy")
    potion = systems.system("arpijia").library["healing-potion"]

    def stock(hero):
        from arpdesk.systems.arpijia.build.gear import acquire

        acquire(hero, potion)

    def adventure(hero):
        torso = next(gear for gear in hero.gear if hero.content[gear.entry].slot == "torso")
        hero.level, hero.gear, torso.wear = 2, [torso], 30

    ours = edited(ours, stock)
    theirs = edited(ours, adventure)
    worn = systems.sheet_of(taken(campaign, ours, theirs, "wear"))
    assert (worn.level, worn.pools["torso"].current, worn.carried) == (1, 50, [])
    assert "head" in worn.armor
    built = systems.sheet_of(taken(campaign, ours, theirs, "build"))
    assert (built.level, built.pools["torso"].current) == (2, 80)
    assert [thing.name for thing in built.carried] == [potion.name] and "head" not in built.armor


@pytest.mark.parametrize(
    ("game", "wear"),
    [
        pytest.param("arpijia", {"life": "dying", "dying_points": 2}, marks=needs["arpijia"]),
        pytest.param("arcanist", {"wounds": [3], "sick": True}, marks=needs["arcanist"]),
        pytest.param("tainted-arena", {"critical": ["Wounded"]}, marks=needs["tainted-arena"]),
    ],
)
def test_what_is_in_no_pool_is_wear_too(campaign, game, wear):
    theirs = changed(ours := make(system=game), **wear)
    assert taken(campaign, ours, theirs, "wear") == theirs
    assert taken(campaign, ours, theirs, "build") == ours


@needs["illevar"]
def test_an_item_card_that_was_played_is_wear(campaign):
    ours = make(system="illevar", items="Tonic")
    theirs = changed(ours, gear=[])
    assert taken(campaign, ours, theirs, "wear").gear == []
    assert taken(campaign, ours, theirs, "build") == ours


@needs["illevar"]
def test_an_item_that_comes_with_the_wear_brings_its_own_entry(campaign):
    theirs = make(system="illevar", items="Tonic")
    [tonic] = (theirs.content[owned.entry] for owned in theirs.gear)
    theirs.keep_copy(tonic.model_copy(update={"name": "Their tonic"}))
    result = taken(campaign, changed(theirs, gear=[]), theirs, "wear")
    assert result.content[tonic.id].name == "Their tonic"


def test_the_command_line_takes_one_or_the_other(cli, campaign, someone, tmp_path):
    campaign.add("add", [someone])
    campaign.save()
    theirs = hurt(changed(someone, name="Theirs"), 3)
    (tmp_path / "sent.json").write_bytes(character_file.export(theirs))
    heading, wear = cli("import", "sent.json", "--take", "wear").splitlines()
    assert heading.startswith(f"Updated {someone.name}")
    assert systems.sheet_of(someone).life.label in wear
    assert f"Name {someone.name} → Theirs" in cli("import", "sent.json", "--take", "build")


@pytest.mark.parametrize("for_all", [False, True])
def test_the_gm_chooses_for_each_arrival(start, campaign, tmp_path, for_all):
    from arpdesk.printing.document import Document

    game = next(iter(systems.installed()))
    ann, bob, new = (make(name, game) for name in ("Ann", "Bob", "New"))
    campaign.add("add", [ann, bob])
    campaign.save()
    sent = [new, *(hurt(changed(each, player="Pat"), 3) for each in (ann, bob))]
    (path := tmp_path / "party.pdf").write_bytes(Document(sent).pdf())
    drop(window := start(), path)
    shown = dialog(window)
    choose(shown.take, "Only the build")
    assert [row.title for row in shown.changes.rows] == ["Player"]
    assert [row.title for row in shown.wear_changes.rows] == [systems.sheet_of(ann).life.label]
    assert shown.wear_changes.rows[0].dim and not shown.changes.rows[0].dim
    click_row(shown.who, "Bob")
    assert shown.take.currentText() == "Merge both sides' changes"
    choose(shown.take, "Only the present state")
    if for_all:
        click(shown.for_all)
    click(shown.ok)
    here = [unstamped(window.session.campaign.character(each.id)) for each in (ann, bob, new)]
    assert here == [hurt(ann, 3) if for_all else changed(ann, player="Pat"), hurt(bob, 3), new]
