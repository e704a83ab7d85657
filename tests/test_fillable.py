"""A sheet to fill in. PDFium, the engine of Chrome's viewer, reads, draws, fills and saves it."""

import ctypes
import io
from functools import cache
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from pypdf.generic import ByteStringObject, DecodedStreamObject, DictionaryObject, NameObject
from pypdfium2 import raw as pdfium

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.gui.sharing.import_dialog import ImportDialog, import_files
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import WHOLE_SHEETS
from arpdesk.storage import character_file, importing
from arpdesk.storage.filling_in import filled_in
from tests.support import click, edited

NOTES = "Owes Zoë (12) gold \\ “soon” →\n\nДолг 龍 שלום"
arpijia = pytest.mark.skipif("arpijia" not in systems.installed(), reason="it needs Terron")


@cache
def example(id="arpijia"):
    """Arpijia's is Terron, who has 230 Health, 3 Willpower and 80 armor on his torso."""
    game = systems.system(id)

    def prepare(character):
        character.notes = "First line\nSecond line"
        character.transact(character.currency, 150 - character.money, "Wages")

    return edited(systems.examples(game, game.options())[0], prepare)


@cache
def terrons_sheet():
    return Document([example()], fillable=True).pdf()


class Viewer:
    """A PDF that is open in PDFium, with its fields by the number of their character and id."""

    def __init__(self, pdf):
        self.document = pypdfium2.PdfDocument(pdf)
        self.document.init_forms()
        self.form, self.fields = self.document.formenv, {}
        for page in self.document:
            for n in range(pdfium.FPDFPage_GetAnnotCount(page)):
                field = pdfium.FPDFPage_GetAnnot(page, n)
                if name := self._text(pdfium.FPDFAnnot_GetFormFieldName, field):
                    self.fields[int(name[:3]), name.partition("_")[2]] = page, field

    def _text(self, read, field):
        buffer = (ctypes.c_ushort * (read(self.form, field, None, 0) // 2))()
        read(self.form, field, buffer, ctypes.sizeof(buffer))
        return bytes(buffer).decode("utf-16-le")[:-1]

    def values(self, number=1):
        return {
            id: self._text(pdfium.FPDFAnnot_GetFormFieldValue, field)
            for (at, id), (_, field) in self.fields.items()
            if at == number and id != "file"
        }

    def has_ink(self, id):
        page, field = self.fields[1, id]
        pdfium.FPDFAnnot_GetRect(field, box := pdfium.FS_RECTF())
        width, height = page.get_size()
        crop = box.left + 2, box.bottom + 2, width - box.right + 2, height - box.top + 2
        return min(page.render(scale=2, crop=crop, grayscale=True).buffer) < 100

    def type(self, number=1, **texts):
        for id, text in texts.items():
            page, field = self.fields[number, id]
            assert pdfium.FORM_SetFocusedAnnot(self.form, field)
            pdfium.FORM_SelectAllText(self.form, page)
            wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            pdfium.FORM_ReplaceSelection(self.form, page, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
            pdfium.FORM_ForceToKillFocus(self.form)
        return self

    def save(self, name="filled.pdf", incrementally=False):
        flags = pdfium.FPDF_INCREMENTAL if incrementally else pdfium.FPDF_NO_INCREMENTAL
        self.document.save(name, flags=flags)
        return Path(name)


def read(path):
    remarks = []
    return character_file.read(path, remarks.append), remarks


def fill(character, **typed):
    remarks = []
    return filled_in(character, typed, remarks.append), " ".join(remarks)


def left(character):
    return {id: pool.current for id, pool in systems.sheet_of(character).pools.items()}


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
@pytest.mark.parametrize("game", systems.installed())
def test_a_sheet_is_filled_in_and_comes_back(game, layout, campaign, cli):
    campaign.add("add", [who := example(game)])
    campaign.save()
    cli("export", who.name, "-o", "sheet.pdf", "--fillable", "--layout", layout)
    viewer, (life, *_) = Viewer("sheet.pdf"), left(who)
    pools = {id: str(n) for id, n in left(who).items()}
    assert viewer.values() == pools | {"money": "150", "notes": who.notes}
    assert all(map(viewer.has_ink, (life, "money", "notes")))
    assert read(viewer.save("untouched.pdf")) == ([campaign.character(who.id)], [])

    viewer.type(**{life: "7", "money": "1,200", "notes": NOTES})
    cli("import", viewer.save(incrementally=layout == "sheets"))
    cli("export", who.name, "-o", "after.json")
    after = character_file.read_json(Path("after.json"))
    assert (left(after), after.money, after.notes) == (left(who) | {life: 7}, 1200, NOTES)


@pytest.mark.parametrize("layout", ["sheets", "phone"])
def test_each_of_several_characters_has_its_own_fields(layout):
    party = [example(id) for id in systems.installed()]
    party += party[:1]  # more than typst sets at once, and one of them twice
    viewer = Viewer(pdf := Document(party, layout=layout, fillable=True).pdf())
    listed = pypdf.PdfReader(io.BytesIO(pdf), strict=True).get_fields()
    assert len(listed) == len(viewer.fields)
    for number in range(2, len(party) + 1):
        viewer.type(number, money=str(number))
    assert [each.money for each in read(viewer.save())[0]] == [150, *range(2, len(party) + 1)]


@arpijia
def test_notes_in_any_script_and_of_any_length_are_held_and_shown():
    for notes in (f"{NOTES} 🐉", "A line with\ta tab\r\n" * 2000):
        who = example().model_copy(update={"notes": notes})
        viewer = Viewer(Document([who], fillable=True).pdf())
        assert viewer.values()["notes"] == notes and viewer.has_ink("notes")
        assert read(viewer.save()) == ([who], [])


@arpijia
def test_adding_to_the_notes_keeps_an_emoji_that_is_already_there():
    who = example().model_copy(update={"notes": "Slew a 🐉"})
    viewer = Viewer(Document([who], fillable=True).pdf())
    page, field = viewer.fields[1, "notes"]
    pdfium.FORM_SetFocusedAnnot(viewer.form, field)
    pdfium.FORM_OnChar(viewer.form, page, ord("!"), 0)
    pdfium.FORM_ForceToKillFocus(viewer.form)
    assert read(viewer.save())[0][0].notes == "!Slew a 🐉"


@arpijia
def test_a_printer_gets_the_values_and_not_empty_boxes():
    assert Document([example()], fillable=True).pictures(20) == Document([example()]).pictures(20)


@arpijia
def test_without_wear_the_pools_are_empty_and_only_those_filled_in_change():
    hurt, _ = fill(example(), health="100", torso="5")
    viewer = Viewer(Document([hurt], present_state=False, fillable=True).pdf())
    assert {id for id, text in viewer.values().items() if text} == {"money", "notes"}
    assert not viewer.has_ink("health")
    [back], _ = read(viewer.type(health="230").save())
    assert (left(back)["health"], left(back)["torso"]) == (230, 5)


@arpijia
def test_what_cannot_be_filled_in_or_read_back_says_why(cli):
    cli("export", "--blank", "arpijia", "--fillable", "-o", "blank.pdf")
    viewer = Viewer("blank.pdf")
    assert set(viewer.values().values()) == {""}
    assert "blank sheet" in cli("import", viewer.type(health="5").save(), fails=True)
    Path("pages.pdf").write_bytes(Document([example()], pages_only=True, fillable=True).pdf())
    assert "only the pages" in cli("import", "pages.pdf", fails=True)
    assert ".pdf" in cli("export", "--all", "--fillable", "-o", "all.csv", fails=True)
    with pytest.raises(Refusal, match="sheets and phone"):
        Document([example()], layout="party", fillable=True)


@arpijia
@pytest.mark.parametrize(
    ("typed", "health", "remark"),
    [
        *((text, 35, "") for text in ("35", " 35 ", "35/60", "35 / 230", "35 of 230", "３５")),
        *((text, 35, "") for text in ("35 Health", "35.0", "035", "35\r", "35/")),
        *((text, 115, "") for text in ("150-35", "150 – 35", "150−40+5", "150-35/230")),
        ("+10", 110, ""),
        ("", 100, ""),
        ("  ", 100, ""),
        ("1,200", 230, "Health is 230 and not 1200, as that is its maximum"),
        ("20-35", 0, "Health is 0 and not −15, as it goes no lower"),
        ("-35", 100, "such as 100-35"),
        ("9" * 5000, 100, "longer than 200"),
        *((text, 100, f"Health stays at 100: “{text}”") for text in ("lots", "3.5", "1.200", "/")),
        *((text, 100, f"“{text}” is not a number") for text in ("2d6", "3 5", "35-", "-")),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_a_pool_takes_what_people_type_and_names_the_rest(typed, health, remark):
    hurt, _ = fill(example(), health="100")
    filled, said = fill(hurt, health=typed, willpower="1")
    assert (left(filled)["health"], left(filled)["willpower"]) == (health, 1)
    assert remark in said and bool(remark) == bool(said)


@arpijia
def test_the_rules_follow_from_a_pool():
    down, _ = fill(example(), health="0", torso="0")
    assert down.life == "dying" and sum(piece.broken for piece in down.gear) == 1
    assert fill(down, health="12")[0].life == "up"


@pytest.mark.skipif("arcanis" not in systems.installed(), reason="only there HP go below 0")
def test_a_pool_that_may_be_below_zero_takes_a_minus_as_its_sign():
    filled, said = fill(example("arcanis"), hp="-3")
    assert (left(filled)["hp"], said) == (-3, "")


@arpijia
@pytest.mark.parametrize(
    ("typed", "money", "remark"),
    [
        *((text, 115, "") for text in ("115", "150-35", "-35", "–35 potions", "115 gold")),
        ("0", 0, ""),
        ("", 150, ""),
        ("150.00", 150, ""),
        ("-200", 150, "needs 50 more"),
        ("plenty", 150, "Money stays at 150: “plenty”"),
    ],
)
def test_money_becomes_one_line_of_the_ledger(typed, money, remark):
    filled, said = fill(example(), money=typed)
    assert (filled.money, len(filled.ledger)) == (money, len(example().ledger) + (money != 150))
    assert remark in said and bool(remark) == bool(said)


@arpijia
def test_notes_change_only_when_their_words_do():
    assert fill(example(), notes="First line \r\nSecond line\r") == (example(), "")
    assert fill(example(), notes="One\rTwo\r\n\u2029Three")[0].notes == "One\nTwo\n\nThree"
    assert fill(example(), notes="")[0].notes == ""
    kept, said = fill(example(), notes="x" * 100_001, ap="2")
    assert (kept.notes, kept.ap) == (example().notes, 2) and "100,000" in said


def resaved(change):
    """Return Terron's sheet as a viewer with some habit saves it."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(terrons_sheet()))
    widgets = (each.get_object() for page in writer.pages for each in page.annotations or ())
    change(writer, {each["/T"].partition("_")[2]: each for each in widgets if "/T" in each})
    writer.write("resaved.pdf")
    return Path("resaved.pdf")


@arpijia
def test_the_habits_of_viewers_lose_nothing():
    def habits(writer, fields):
        del writer.root_object["/Names"], writer.root_object["/AcroForm"]
        value, name = NameObject("/V"), NameObject("/T")
        fields["ap"][value] = ByteStringObject("４".encode("utf-8-sig"))
        (stream := DecodedStreamObject()).set_data(b"\xfe\xff" + NOTES.encode("utf-16-be"))
        fields["notes"][value] = writer._add_object(stream)
        parent = DictionaryObject({name: fields["health"].pop(name), value: ByteStringObject(b"9")})
        fields["health"][NameObject("/Parent")] = writer._add_object(parent)
        del fields["money"]["/V"]

    [back], remarks = read(resaved(habits))
    assert (back.ap, back.notes, left(back)["health"], back.money) == (4, NOTES, 9, 150)
    assert not remarks


@arpijia
def test_a_flattened_sheet_says_that_its_fields_are_gone():
    characters, [remark] = read(resaved(lambda writer, _: writer.remove_annotations("/Widget")))
    assert characters == [example()] and "flatten" in remark


def merge(campaign, path):
    [incoming] = importing.plan(campaign, character_file.read(path))
    incoming.take = "merge"
    conflicts = [conflict.path[0] for conflict, _ in incoming.conflicts]
    return importing.apply(campaign, [incoming])[0], conflicts


@arpijia
@pytest.mark.parametrize("was_edited", [False, True])
def test_a_filled_sheet_merges_like_any_other_copy(campaign, was_edited):
    campaign.add("add", [example()])
    if was_edited:
        campaign.edit("hurt", example().id, lambda c: setattr(c, "health_lost", 1))
    sheet = Document([campaign.character(id := example().id)], fillable=True).pdf()
    campaign.edit("award", id, lambda c: (c.transact("money", 50, "Gift"), setattr(c, "ap", 3)))

    first = Viewer(sheet).type(health="35", money="115", notes="Met a troll").save("first.pdf")
    merged, conflicts = merge(campaign, first)
    assert (left(merged)["health"], merged.money, merged.ap) == (35, 115 + 50, 3)
    assert (merged.notes, conflicts) == ("Met a troll", [])
    assert merge(campaign, first) == (merged, [])

    second = Viewer(str(first)).type(money="100").save("second.pdf")
    merged, conflicts = merge(campaign, second)
    assert (left(merged)["health"], merged.money, conflicts) == (35, 100 + 50, ["ledger"])
    assert merge(campaign, first) == (merged, [])

    campaign.edit("heal", id, lambda c: setattr(c, "health_lost", 0))
    assert left(merge(campaign, second)[0])["health"] == 230


@arpijia
def test_the_command_names_a_bad_field_and_takes_the_rest(cli):
    cli("import", Viewer(terrons_sheet()).type(health="lots", ap="4").save())
    assert "Terron: Health stays at 230: “lots”" in cli.stderr
    assert "4/10" in cli("show", "Terron")


@arpijia
def test_the_window_names_a_bad_field_and_takes_the_rest(window):
    campaign = window.session.campaign
    sheet = Document([terron := campaign.find("Terron")], fillable=True).pdf()
    path = Viewer(sheet).type(health="35/230", torso="<b>ouch").save()
    import_files(window.session, window, [path], lambda _: None)
    dialog = window.findChild(ImportDialog)
    assert dialog.remarks.isVisible()
    assert "Torso stays at 80: “<b>ouch”" in dialog.remarks.toPlainText()
    click(dialog.ok)
    assert left(campaign.character(terron.id)) == left(terron) | {"health": 35}
