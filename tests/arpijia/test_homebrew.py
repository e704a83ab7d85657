"""Arpijia's content, through the forms and through packs."""

import random
from contextlib import suppress

import pytest
from PySide6.QtWidgets import QComboBox, QToolButton

from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.engine.commands import EndTurn, Join, Start, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import pack_file
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.build import gear, levels
from tests.arpijia.fights import ScriptedFight, foe
from tests.content.forms import (
    Typist,
    dialogs,
    field,
    look_up,
    open_page,
    start_new,
    top,
    type_number,
)
from tests.support import Key, choose, click, click_row, make, press, save_to, totals, type_in

HEAD = 'format = "arpdesk-pack"\nversion = 1\nid = "ours"\nsystem = "arpijia"\nname = "Ours"\n'


def pack(tmp_path, body, name="ours.toml", head=HEAD):
    (tmp_path / name).write_text(head + body, encoding="utf-8")
    return tmp_path / name


def breaker(game, class_id, level, option):
    def pick(hero):
        for at in levels.open_picks(hero):
            levels.pick(hero, at, levels.class_level(hero, at).choose[option])

    fields = {"class": class_id, "level": str(level), "weapons": "Two-handed axe", "id": "terron"}
    return game.edited(with_fields(game, game.new("Terron"), fields), pick)


def brawl(hero, seed):
    """The log of a fight in which everyone uses any move, and takes every chance to react."""
    chance, encounter = (
        random.Random(seed),
        Encounter(SYSTEM, "Brawl", hero.options, seed=str(seed)),
    )
    foes = [foe(f"Foe {n}", id=f"foe-{n}", damage=4, health=2000) for n in range(2)]
    encounter.do("join", Join([encounter.add_source(each) for each in (hero, *foes)]))
    encounter.do("start", Start())
    for _ in range(250):
        state, fight = encounter.state, encounter.fight
        moves = [] if state.open else encounter.rules.actions(fight, fight.active)
        moves = [move for move in moves if not move.barred]
        with suppress(Refusal):
            if state.offers and chance.random() < 0.3:
                encounter.take(state.offers[0])
            elif state.open and state.open.question.choices:
                encounter.answer(chance.choice(state.open.question.choices).value)
            elif state.open:
                encounter.roll()
            elif moves and chance.random() < 0.8:
                others = [each.id for each in fight.combatants if each is not fight.active]
                how = {"action": chance.choice(moves).id, "targets": others[:1]}
                encounter.do("use", Use(actor=fight.active_id, **how))
            else:
                encounter.do("next", EndTurn())
    return "\n".join(line.text for line in encounter.log)


def test_the_battle_breaker_entered_through_the_forms_fights_as_the_bundled_one(start):
    window = start()
    page = open_page(window, "arpijia")
    click_row(page.side.packs, "Starter Classes")
    typist = Typist(page, window.session.campaign.game("arpijia"), SYSTEM.bundled)
    typist.enter("battle-breaker")
    window.session.save()

    game, id = Campaign().game("arpijia"), typist.ids["battle-breaker"]
    ours = breaker(game, id, 20, 0)
    assert {e.origin for e in ours.content.values() if e.kind in ("ability", "condition")} == {
        "homebrew"
    }
    told = ""
    for seed, level in enumerate((2, 5, 5, 11, 20, 20, 20, 20)):
        log = brawl(breaker(game, id, level, seed % 2), seed)
        assert log == brawl(breaker(SYSTEM, "battle-breaker", level, seed % 2), seed)
        told += log
    for name in ("Taunt", "Rage", "Primal Crush", "Whirl", "Primal Fury", "Elemental Power"):
        assert name in told
    assert "Knocked Down" in told

    # The game's first worked example: 4 AP buy Taunt, Rage, Primal Crush and Whirl.
    table = ScriptedFight(breaker(game, id, 2, 0), foe())
    moves = {m.name for m in table.encounter.rules.actions(table.encounter.fight, table["Terron"])}
    costs = {e.name: e.ap for e in ours.content.values() if e.kind == "ability" and e.name in moves}
    assert [costs[name] for name in ("Taunt", "Rage", "Primal Crush", "Whirl")] == [0, 1, 2, 1]


@pytest.fixture
def page(start):
    window = start()
    dwarves = [make(name, lineage="Dwarf") for name in ("Brakka", "Terron")]
    window.session.campaign.add("add", [*dwarves, make("Wren", lineage="Elf")])
    return open_page(window, "arpijia")


def campaign_of(page):
    return page.window().session.campaign


def health(page, name):
    return totals(campaign_of(page).find(name))["health"]


def give_dwarves_health(page, amount):
    look_up(page, "dwarf")
    click(page.edit)
    form = top(page)
    modifiers = field(form, "modifiers")
    while modifiers.cards:
        click(modifiers.cards[0].findChildren(QToolButton)[-1])
    click(modifiers.add)
    row = modifiers.cards[0].value.widget
    choose(row.controls["stat"].widget.findChild(QComboBox), "Health")
    type_number(row.controls["amount"].widget, amount)
    return form


def test_overriding_a_starter_entry_offers_updates_and_can_be_reverted(page):
    before = health(page, "Terron")
    form = give_dwarves_health(page, 99)
    assert "Health +99" in form.preview.lines.rows[1].detail
    click(form.ok)
    assert campaign_of(page).game("arpijia").library["dwarf"].origin == "homebrew"
    assert health(page, "Terron") == before  # until it is accepted

    offer = top(page)
    assert [row.title for row in offer.characters.rows] == ["Brakka", "Terron"]
    assert f"Health: {before}/{before} → 149/149" in offer.characters.rows[0].detail
    assert "Source: starter → homebrew" in offer.entries.rows[0].detail
    click_row(offer.characters, "Brakka")
    click(offer.ok)
    assert (health(page, "Brakka"), health(page, "Terron")) == (before, 149)

    click(page.side.review)  # the one that was left is offered later
    assert [row.title for row in top(page).characters.rows] == ["Brakka"]
    click(top(page).cancel)

    assert page.remove.text() == "Revert"
    click(page.remove)
    assert campaign_of(page).game("arpijia").library["dwarf"] == SYSTEM.bundled["dwarf"]
    click(top(page).ok)
    assert health(page, "Terron") == before
    campaign_of(page).undo()
    assert health(page, "Terron") == 149


def test_numbers_are_the_publishers_only_if_the_user_says_so(page):
    look_up(page, "two-handed axe")
    click(page.copy)
    click(top(page).ok)
    assert page.preview.title.text() == "Two-handed axe (copy)"
    assert "Homebrew" in page.preview.source.text()
    click(page.edit)
    choose(field(top(page), "origin"), "The publisher's")
    click(top(page).ok)
    assert "From the game's own rules" in page.preview.source.text()


def test_switching_a_pack_off_leaves_characters_whole(page):
    campaign = campaign_of(page)
    before = SYSTEM.sheet(campaign.find("Terron"))
    click_row(page.side.packs, "Starter Lineages and Specialties")
    library = campaign.game("arpijia").library
    assert "dwarf" not in library
    assert "strength" in library  # Primal Crush duels with it
    campaign.save()
    again = Campaign()
    assert SYSTEM.sheet(again.find("Terron")) == before
    again.edit("level", again.find("Terron").id, lambda hero: setattr(hero, "level", 2))
    assert again.sheet(again.find("Terron")).summary == "Level 2 Dwarf"
    click_row(page.side.packs, "Arpijia core rules")
    assert "blade" in campaign.game("arpijia").library


def test_an_import_changes_no_character_until_that_is_accepted(page, tmp_path):
    body = '[lineage.dwarf]\nname = "Dwarf"\nmodifiers = [{ stat = "health", amount = 1 }]'
    before = health(page, "Terron")
    lines = import_packs(campaign_of(page), [pack(tmp_path, body)])
    assert lines[:2] == ["Imported the pack Ours (Arpijia, 1 entry).", "It overrides: Dwarf."]
    assert "differ: Brakka, Terron." in lines[2]
    campaign_of(page).edit("note", campaign_of(page).find("Terron").id, lambda hero: None)
    assert health(page, "Terron") == before
    click(page.side.review)
    click(top(page).ok)
    assert health(page, "Terron") == 51

    # With the pack gone, only a check of every entry finds the copies.
    click_row(page.side.packs, "Ours", x=120)
    click(page.side.remove)
    click(page.side.review)
    click(top(page).check_all)
    click(top(page).ok)
    assert health(page, "Terron") == before


def test_the_compendium_finds_by_rules_and_by_kind(page):
    assert "Battle Breaker" in look_up(page, "PRIMAL fury")["Used by"]
    look_up(page, "knocked down")
    assert {"Knocked Down", "Earthsplitter"} <= {row.title for row in page.entries.rows}
    choose(page.kinds, "Condition")
    assert {row.note for row in page.entries.rows} == {"Condition"}
    look_up(page, "xyzzy")
    assert page.nothing.isVisible() and not page.edit.isVisible()


def test_a_flawed_draft_stays_open_and_a_cancelled_one_can_come_back(page):
    form = start_new(page, "ability")
    click(field(form, "effects").add)
    choose(field(form, "effects").cards[0].value.widget.fields.controls["do"].widget, "Apply")
    click(form.ok)
    assert form.error.text() == "Name: must not be empty.\nEffects 1 › Condition: is missing."
    type_in(field(form, "name"), "<b>Roar</b>")
    press(form, Key.Key_Escape)
    assert not dialogs(page) and not campaign_of(page).packs.texts
    click(page.window().banner.act)
    assert field(top(page), "name").text() == "<b>Roar</b>"
    assert len(field(top(page), "effects").cards) == 1


def test_giving_up_on_a_referred_entry_leaves_the_draft(page):
    form = start_new(page, "lineage")
    type_in(field(form, "name"), "Orc")
    click(field(form, "grants").new)
    type_in(field(inner := top(page), "name"), "Roar")
    click(inner.cancel)
    assert "Cancel again" in inner.error.text()
    click(inner.cancel)
    assert dialogs(page) == [form] and form.preview.title.text() == "Orc"


def test_an_entry_that_another_needs_is_not_deleted(page, tmp_path):
    body = '[ability.howl]\nname = "Howl"\n[lineage.wolf]\nname = "Wolf"\ngrants = ["howl"]'
    import_packs(campaign_of(page), [pack(tmp_path, body)])
    page.show_entry("howl")
    click(page.remove)
    assert "Howl is used by Wolf" in page.window().banner.message.text()
    assert "howl" in campaign_of(page).game("arpijia").library


@pytest.mark.parametrize("outside", ["elf", "dwarf"])
def test_a_pack_edited_outside_during_an_edit_keeps_both(page, tmp_path, outside):
    campaign = campaign_of(page)
    import_packs(campaign, [pack(tmp_path, "")])
    campaign.save()
    [path] = campaign.packs.texts
    form = give_dwarves_health(page, 7)
    choose(form.pack, "Ours")
    path.write_text(f'{HEAD}# By hand\n[lineage.{outside}]\nname = "Theirs"\n', encoding="utf-8")
    click(form.ok)
    campaign.save()
    lineages = pack_file.parse(pack_file.read(path)).tables["lineage"]
    assert lineages.pop(outside) == {"name": "Theirs"}
    assert [each["modifiers"] for each in lineages.values()] == [[{"stat": "health", "amount": 7}]]


def test_a_new_pack_is_exported_and_imported_elsewhere(page, tmp_path, monkeypatch):
    click(page.side.add)
    top(page).name.setText("Zoë/CON")
    click(top(page).ok)
    form = start_new(page, "item")
    type_in(field(form, "name"), "Lamp")
    click(form.ok)
    click_row(page.side.packs, "Zoë/CON", x=120)
    save_to(monkeypatch, tmp_path / "shared.toml")
    click(page.side.export)
    other = Campaign(tmp_path / "other")
    import_packs(other, [tmp_path / "shared.toml"])
    assert other.game("arpijia").library["lamp"].name == "Lamp"


def test_every_fault_is_named_at_once(campaign, tmp_path):
    body = """
        [lineag.orc]
        name = "Orc"
        [ability.roar]
        name = "Roar"
        use = "atack"
        ap = 100
        efects = []
        effects = [{ do = "apply", condition = "dased" }, { do = "damag" }, { do = "grant" }]
        [class.brute]
        modifiers = [{ stat = "helth", amount = "lots" }]
        levels = { 0 = {}, 2 = { grants = ["roar", "dwarf"] } }
        [item.roar]
        name = "Roar"
        [weapon.dwarf]
        name = "Dwarf"
        [armor.light-head]
        name = "Hat"
        slot = "head"
        points = 1
    """
    with pytest.raises(Refusal) as refusal:
        import_packs(campaign, [pack(tmp_path, body, "Bad one.toml")])
    *lines, last = str(refusal.value).splitlines()
    assert last == "Nothing was imported." and not campaign.packs.texts
    assert sorted(lines) == sorted(
        f"Bad one.toml: {line}"
        for line in [
            "lineag: Arpijia has no such kind or field. Did you mean lineage?",
            "ability.roar: use: cannot be “atack”. Did you mean attack?",
            "ability.roar: ap: must be a whole number from 0 to 99.",
            "ability.roar: efects: is not a known field. Did you mean effects?",
            "ability.roar: effects[1].condition: there is no condition “dased”. "
            "Did you mean dazed?",
            "ability.roar: effects[2]: do cannot be “damag”. Did you mean damage?",
            "ability.roar: effects[3].amount: is missing.",
            "class.brute: name: is missing.",
            "class.brute: modifiers[1].stat: there is no stat “helth”. Did you mean health?",
            "class.brute: modifiers[1].amount: must be a whole number from -999,999 to 999,999.",
            "class.brute: levels.0: must be a whole number from 1 to 100.",
            "class.brute: levels.2.grants[2]: there is no ability “dwarf”. "
            "It is an entry of the kind lineage.",
            "item.roar: this pack has ability.roar, and two kinds cannot share an id.",
            "weapon.dwarf: arpdesk has lineage.dwarf, and two kinds cannot share an id.",
            "armor.light-head: it must stay the ordinary light piece for the head.",
        ]
    )


def test_a_new_attribute_does_not_slip_in_with_an_unrelated_edit(page, tmp_path):
    campaign = campaign_of(page)
    import_packs(campaign, [pack(tmp_path, '[attribute.luck]\nname = "Luck"\nbaseline = 3')])
    campaign.edit("rename", campaign.find("Wren").id, lambda hero: setattr(hero, "player", "Sam"))
    assert "luck" not in totals(campaign.find("Wren"))
    click(page.side.review)
    assert "Luck: none → 3" in top(page).characters.rows[0].detail
    click(top(page).ok)
    assert totals(campaign.find("Wren"))["luck"] == 3


def test_a_pack_is_renamed_and_nothing_else_in_it_changes(page, tmp_path):
    campaign, body = page.window().session.campaign, '# Ours alone\n[item.lamp]\nname = "Lamp"\n'
    import_packs(campaign, [pack(tmp_path, body)])
    click_row(page.side.packs, "Starter gear", x=120)
    assert not page.side.rename.isEnabled()
    click_row(page.side.packs, "Ours", x=120)
    click(page.side.rename)
    type_in(top(page).name, "Ash", enter=True)
    assert page.side.packs.rows[-1].title == "Ash"
    head = HEAD.replace('"Ours"', '"Ash"').replace("version = 1", "version = 2")
    assert [*campaign.packs.texts.values()] == [head + body]
    campaign.undo()
    assert page.side.packs.rows[-1].title == "Ours"


def test_the_gm_applies_a_homebrew_condition_that_outlasts_its_pack(page, tmp_path):
    window = page.window()
    body = '[condition.ashen]\nname = "Ashen"\nmodifiers = [{ stat = "evasion", amount = -2 }]\n'
    import_packs(window.session.campaign, [pack(tmp_path, body)])
    window.session.campaign.add("add", [target := foe(evasion=7)])
    window.show_in_roster([target.id])
    click(window.roster.to_combat)
    controller = window.combat.controller
    window.combat.order.selectAll()
    click(window.combat.inspector.add_condition)
    type_in(top(page).search, "ashen", enter=True)
    assert controller.do("start", Start())
    window.session.campaign.change("remove", dict.fromkeys(window.session.campaign.packs.texts))
    window.session.save()
    for encounter in (controller.encounter, Campaign().encounters.open(controller.encounter.id)):
        [combatant] = encounter.fight.combatants
        assert [held.condition.name for held in combatant.conditions] == ["Ashen"]
        assert combatant.stat("evasion") == 5


def test_a_set_of_armor_is_refused_if_a_characters_own_entry_hides_a_piece():
    hero = make(head="light")
    hero.keep_copy(hero.content["light-head"].model_copy(update={"ordinary": False}))
    with pytest.raises(Refusal, match="ordinary light piece for the head"):
        gear.put_on_set(hero, "light", hero.available_entries(SYSTEM.library))
