"""Many characters on paper, of every game, and the dialog that prints them."""

import io
import json
from functools import partial

import pypdf
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.gui.roster.print_dialog import PrintDialog
from arpdesk.gui.widgets import progress
from arpdesk.printing import fonts
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import LAYOUTS, MAX_CHARACTERS, WHOLE_SHEETS
from arpdesk.storage import character_file
from tests.support import choose, click, click_row, pdf_pages, save_to, squeezed

GAMES = [systems.system(id) for id in systems.installed()]


@pytest.fixture(scope="module")
def everyone():
    return [each for game in GAMES for each in systems.examples(game, game.options())]


@pytest.fixture(scope="module")
def one_of_each(everyone):
    return list({each.system: each for each in reversed(everyone)}.values())


def copies(character, count, **fields):
    return [
        character.model_copy(update={"id": f"id{n}", "name": f"Extra {n}.", **fields})
        for n in range(count)
    ]


def all_text(pdf):
    return squeezed("".join(pdf_pages(pdf)))


def assert_on_the_page(pdf):
    """Text that runs off a page can still be extracted, so look at where it is."""
    for page in pypdf.PdfReader(io.BytesIO(pdf)).pages:

        def check(text, matrix, text_matrix, *_, box=page.mediabox):
            edge = 12 if box.width <= 320 else 30
            x, y = pypdf.mult(text_matrix, matrix)[4:]
            assert not text.strip() or (edge < x < box.width - edge and 12 < y < box.height - 12), (
                text
            )

        page.extract_text(visitor_text=check)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_mix_of_games_prints_and_imports_again_in_order(everyone, layout, tmp_path):
    (path := tmp_path / "all.pdf").write_bytes(pdf := Document(everyone, layout=layout).pdf())
    assert character_file.read(path) == everyone
    text = all_text(pdf)
    assert all(squeezed(each.name) in text for each in everyone if each.kind == "pc")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_character_with_nothing_chosen_prints(layout):
    pdf = Document([game.new("Nobody") for game in GAMES], layout=layout).pdf()
    assert "Nobody" in all_text(pdf)


def test_an_npc_card_has_the_life_every_attack_and_every_ability(everyone):
    for each in (each for each in everyone if each.kind == "npc"):
        sheet = systems.sheet_of(each)
        text = all_text(Document([each], layout="npc-cards").pdf())
        assert f"/{sheet.life.max}" in text
        for fact in sheet.facts():
            if fact.section in ("Attacks", "Abilities", "Talents", "In a fight"):
                assert squeezed(fact.text.rpartition(". ")[2]) in text, (each.name, fact)


def test_six_npcs_share_a_page(everyone):
    npcs = (each for each in everyone if each.kind == "npc" and each.system == GAMES[0].id)
    npc = min(npcs, key=lambda each: len([*systems.sheet_of(each).facts()]))
    [page] = pdf_pages(Document(copies(npc, 6), paper="letter", layout="npc-cards").pdf())
    assert all(f"Extra {n}." in page for n in range(6))


def test_every_ability_has_its_card(one_of_each):
    for each in one_of_each:
        text = all_text(Document([each], layout="ability-cards").pdf())
        for fact in systems.sheet_of(each).facts():
            if fact.section in ("Abilities", "Talents"):
                assert squeezed(fact.label.removesuffix(" (starter)")) in text, fact


@pytest.mark.parametrize("count", [1, 6, 9])
def test_a_party_fits_one_page(one_of_each, count):
    for each in one_of_each:
        [page] = pdf_pages(Document(copies(each, count), paper="letter", layout="party").pdf())
        assert all(f"Extra {n}." in page for n in range(count))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_long_text_flows_on(one_of_each, layout):
    words = [f"word{n}x" for n in range(1500)]
    saga = " ".join(words[:1400]) + "\n" + "\n".join(words[1400:])
    for each in one_of_each:
        content = {id: e.model_copy(update={"text": saga}) for id, e in each.content.items()}
        fields = {"content": content} if layout == "ability-cards" else {"gm_notes": saga}
        long = each.model_copy(update={"name": "Wide name " * 50, **fields})
        pdf = Document([long, each], "C" * 500, "letter", gm_notes=True, layout=layout).pdf()
        assert_on_the_page(pdf)
        text = all_text(pdf)
        if layout != "ability-cards" or "word0x" in text:  # some entries say it in their own words
            assert all(word in text for word in words)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("asked", [False, True])
def test_gm_notes_print_and_travel_only_when_asked_for(everyone, layout, asked, tmp_path):
    spies = copies(everyone[0], 5, gm_notes="Doppelganger")
    pdf = Document(spies, gm_notes=asked, layout=layout).pdf()
    (path := tmp_path / "spies.pdf").write_bytes(pdf)
    assert ("Doppelganger" in all_text(pdf)) == (asked and layout != "ability-cards")
    assert [bool(spy.gm_notes) for spy in character_file.read(path)] == [asked] * 5


@pytest.mark.parametrize("asked", [False, True])
def test_the_attachment_holds_what_an_exported_file_does(everyone, asked):
    [spy] = copies(everyone[0], 1, gm_notes="Doppelganger", in_trash=True)
    pdf = pypdf.PdfReader(io.BytesIO(Document([spy], gm_notes=asked).pdf()))
    [[attached]] = pdf.attachments.values()
    assert json.loads(attached) == json.loads(character_file.export(spy, gm_notes=asked))


def test_too_many_characters_are_refused(everyone):
    with pytest.raises(Refusal, match="at most 500 characters, and this has 501"):
        Document(everyone[:1] * (MAX_CHARACTERS + 1))


def test_a_pdf_too_large_to_import_is_not_made(everyone, monkeypatch):
    with pytest.raises(Refusal, match="larger than the 100 MB"):
        Document(copies(everyone[0], 110, portrait="A" * 1_000_000)).pdf()
    monkeypatch.setattr(character_file, "MAX_JSON_MEGABYTES", 0)
    with pytest.raises(Refusal, match=f"{everyone[0].name} is larger than"):
        Document(everyone[:1]).pdf()


@pytest.fixture
def printing(start, campaign, everyone):
    campaign.add("add", crowd := copies(everyone[0], 6, kind="npc", gm_notes="Doppelganger"))
    campaign.save()
    window = start()
    shown = PrintDialog(window.session, window, [each.id for each in crowd])
    shown.open()
    return shown


def test_the_dialog_previews_and_exports(printing, qtbot, monkeypatch, tmp_path):
    assert [row.title for row in printing.layouts.rows if row.checked] == ["NPC cards"]
    assert printing.width() <= 1280 and printing.height() <= 660
    click_row(printing.layouts, "Party summary")
    choose(printing.paper, "Letter")
    qtbot.waitUntil(lambda: printing.shown.text() == "1 page")
    [image] = printing.preview.images
    assert image.width() / image.height() == pytest.approx(8.5 / 11, abs=0.01)
    save_to(monkeypatch, tmp_path / "absent" / "party.pdf")
    click(printing.export_pdf)
    assert printing.warning.text().startswith("Could not write")
    save_to(monkeypatch, path := tmp_path / "party.pdf")
    click(printing.export_pdf)
    [page] = pdf_pages(path.read_bytes())
    assert "Extra 5." in page and "Doppelganger" not in page


def test_the_dialog_prints(printing, monkeypatch, tmp_path):
    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    click_row(printing.layouts, "Party summary")
    click(printing.ok)
    assert len(pdf_pages((tmp_path / "printed.pdf").read_bytes())) == 1


def test_a_cancelled_export_writes_nothing(printing, monkeypatch, tmp_path):
    def cancel():
        if isinstance(shown := QApplication.activeModalWidget(), progress.Progress):
            shown.ok.click()

    monkeypatch.setattr(progress, "SHOW_AFTER", -1)
    (timer := QTimer(printing, interval=0, timeout=cancel)).start()
    save_to(monkeypatch, path := tmp_path / "sheets.pdf")
    click_row(printing.layouts, "Sheets")
    click(printing.export_pdf)
    timer.stop()
    assert printing.isVisible() and not path.exists()


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
def test_each_field_is_marked_once_for_each_character(one_of_each, layout, monkeypatch):
    made = []
    monkeypatch.setattr(fonts, "typeset", partial(recording, fonts.typeset, made))
    Document(one_of_each, layout=layout, fillable=True).pdf()
    pages = [page for pdf in made for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]
    links = [link.get_object() for page in pages for link in page.get("/Annots", ())]
    assert sorted(link["/A"]["/URI"] for link in links if "/URI" in link.get("/A", ())) == sorted(
        f"field:{place}.{id}"
        for place, each in enumerate(one_of_each)
        for id in (*systems.sheet_of(each).pools, "money", "notes")
    )


def recording(typeset, made, *arguments, **settings):
    made += (output := typeset(*arguments, **settings))
    return output
