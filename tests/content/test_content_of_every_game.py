"""What must hold of the content of every game."""

import json
from pathlib import Path

import jsonschema
import pytest
import tomli
from PySide6.QtWidgets import QApplication

from arpdesk import systems
from arpdesk.core.assets import RESOURCES
from arpdesk.core.authoring import shapes, validation
from arpdesk.core.field_io import with_fields
from arpdesk.gui.base.forms import in_reading_order
from arpdesk.gui.content.packs_panel import import_pack
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import pack_file, pack_text
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.storage.content.pack_schema import schema_text
from tests.content.forms import Typist, dialogs, open_page, top
from tests.support import choose_game, click, click_row

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)


def bundled_texts(game):
    return [pack_file.read(path) for path in sorted((RESOURCES / "packs" / game.id).glob("*.toml"))]


def fullest(game):
    """Of each kind, the entry that uses the most fields."""
    entries = sorted(game.bundled.values(), key=lambda e: len(e.model_fields_set))
    return {entry.kind: entry for entry in entries}


def test_the_schema_is_current_and_tells_good_packs_from_bad(game):
    text = (DOCS / "schemas" / f"{game.id}.json").read_text(encoding="utf-8")
    assert text == schema_text(game), "Run python docs/schemas.py"
    jsonschema.Draft7Validator.check_schema(json.loads(text))
    validator = jsonschema.Draft7Validator(json.loads(text))
    for data in map(tomli.loads, bundled_texts(game)):
        validator.validate(data)
        kind = next(kind for kind in game.entry_kinds if kind in data)
        entry = next(iter(data[kind].values()))
        for wrong in ({"name": ""}, {"colour": "red"}, {"origin": "mine"}):
            assert not validator.is_valid(data | {kind: {"x": entry | wrong}})


def test_the_guide_names_every_kind_and_field(game):
    def names(shape):
        match shape:
            case shapes.Record():
                return {*shape.parts}.union(*(names(part.shape) for part in shape.parts.values()))
            case shapes.Variant():
                return {*shape.cases}.union(*map(names, shape.cases.values()))
        inner = (getattr(shape, name, None) for name in ("item", "value", "shape"))
        return set().union(*(names(each) for each in inner if each))

    guide = (DOCS / "homebrew.md").read_text(encoding="utf-8")
    wanted = {*game.entry_kinds}.union(
        *(names(validation.shape_of(game, k)) for k in game.entry_kinds)
    )
    assert [name for name in wanted if f"`{name}`" not in guide] == []


def test_the_bundled_packs_pass_the_checks_of_a_users_pack(game, campaign, tmp_path):
    paths = []
    for n, text in enumerate(bundled_texts(game)):
        paths.append(tmp_path / f"{n}.toml")
        paths[-1].write_text(text.replace('\nid = "', '\nid = "my-', 1), encoding="utf-8")
    import_packs(campaign, paths)
    library = campaign.game(game.id).library
    assert library == game.bundled
    assert not any(library[id] is entry for id, entry in game.bundled.items())


def test_saving_an_entry_keeps_the_comments_and_all_else(game):
    """Each of the bundled packs' layouts takes the fields of another entry, and loses one."""
    for text in bundled_texts(game):
        tables = pack_file.parse(text).tables
        comments = [line for line in text.splitlines() if line.startswith("#")]
        for kind, entries in tables.items():
            first, *_, last = [game.bundled[id] for id in entries] * 2
            new = first.model_copy(
                update={"id": last.id, "name": 'A "b"\\ é', "origin": "homebrew"}
            )
            saved, cut = pack_text.with_entries(text, [new]), pack_text.without_entry(text, last)
            rest = tables | {kind: {id: f for id, f in entries.items() if id != last.id}}
            after = tomli.loads(saved)
            assert validation.read_entry(game, kind, new.id, after[kind].pop(new.id)) == (new, [])
            for data, written in ((after, saved), (tomli.loads(cut), cut)):
                assert {each: data.get(each, {}) for each in tables} == rest
                assert [line for line in written.splitlines() if line.startswith("#")] == comments


def test_every_kind_can_be_entered_through_its_form(game, start):
    window = start()
    page = open_page(window, game.id)
    for entry in fullest(game).values():
        typist = Typist(page, window.session.campaign.game(game.id), {entry.id: entry})
        made = typist.enter(entry.id)
        same = {"id": entry.id, "origin": entry.origin, "published": entry.published}
        assert made.origin == "homebrew" and made.model_copy(update=same) == entry
        assert page.entries.current_id == made.id


def test_a_form_gives_back_what_it_was_given_and_fits(game, start):
    window = start()
    page = open_page(window, game.id)
    for entry in fullest(game).values():
        page.show_entry(entry.id)
        click(page.edit)
        form = top(page)
        assert form.width() <= 1280 and form.height() <= 720
        assert not form.area.horizontalScrollBar().maximum()
        assert all(w.accessibleName() or w.text() for w in in_reading_order(form.fields))
        click(form.ok)
        saved = window.session.campaign.game(game.id).library[entry.id]
        assert saved == entry.model_copy(update={"origin": "homebrew", "published": ""})
    assert window.width() == 1280


def test_with_every_starter_pack_off_characters_open_and_new_ones_can_be_made(game, start):
    window = start()
    campaign = window.session.campaign
    party = systems.examples(game, game.options())
    campaign.add("add", party)
    page = open_page(window, game.id)
    for pack in PackEditor(campaign, game).packs.loaded:
        if not pack.is_essential:
            click_row(page.side.packs, pack.header.name)
    offered = campaign.game(game.id)
    assert len(offered.library) < len(game.bundled)
    assert {id for id, e in game.bundled.items() if e.origin == "published"} <= set(offered.library)
    assert offered.sheet(with_fields(offered, offered.new("A"), {"kind": "npc"})).name == "A"
    campaign.save()
    assert [Campaign().character(each.id) for each in party] == party

    window.action("new").trigger()
    choose_game(window, game.name)
    for _ in range(10):
        for wizard in dialogs(page):
            click(wizard.ok)
    assert len(campaign.roster()) == len(party) + 1
    for row in campaign.roster():
        window.open_character(row.id)
        tabs = window.characters.editor.tabs
        for index in range(tabs.count() - 1):
            tabs.setCurrentIndex(index)
            QApplication.processEvents()


def test_the_window_reports_a_bad_pack_in_full(game, start, tmp_path):
    page, kind = open_page(start(), game.id), next(iter(game.entry_kinds))
    head = bundled_texts(game)[0].partition("\n[")[0].replace('\nid = "', '\nid = "my-')
    (path := tmp_path / "bad.toml").write_text(
        head + "".join(f"\n[{kind}.x{n}]" for n in range(20)), encoding="utf-8"
    )
    import_pack(page.window().session, page, path)
    assert f"bad.toml: {kind}.x19: name: is missing." in top(page).lines.toPlainText()
