import io

import pypdf
import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.printing import fonts
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from arpdesk.systems.arpijia.build import levels
from tests.support import edited, make, pdf_pages, squeezed

GAME = systems.system("arpijia")


def all_text(document):
    return squeezed("".join(pdf_pages(document.pdf())))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_what_a_fight_needs_is_on_page_one_for_every_example(paper, size):
    for hero in systems.examples(GAME, GAME.options()):
        pdf = Document([hero], paper=paper).pdf()
        box = pypdf.PdfReader(io.BytesIO(pdf)).pages[0].mediabox
        assert (round(box.width), round(box.height)) == size
        first, _ = pdf_pages(pdf)
        for needed in (
            *(a.name for a in GAME.sheet(hero).abilities),
            "Evasion Roll",
            "9–19",
            "Dying",
        ):
            assert squeezed(needed) in squeezed(first), (hero.name, needed)


def test_all_text_can_be_extracted_and_long_text_flows_on():
    notes = "\n".join(f"Line {n} of the saga." for n in range(300))
    abilities = [e.id for e in GAME.library.values() if e.kind == "ability"][:70]
    hero = make("N" * 300, notes=notes, class_="Ranger", level=20, abilities=",".join(abilities))
    text = all_text(Document([hero]))
    assert hero.name in text
    assert all(squeezed(line) in text for line in notes.splitlines())
    for ability in GAME.sheet(hero).abilities:
        assert squeezed(ability.name) in text


def test_users_text_stays_text():
    markup = '#panic("x") *bold* $x^2$ <label> @ref \\ // ]'
    assert all_text(Document([make(markup, notes=markup)], markup)).count(squeezed(markup)) >= 3


def test_cyrillic_and_greek_print():
    document = Document([make("Ёжик Ωμέγα")])
    assert "ЁжикΩμέγα" in all_text(document)
    assert document.warning() == ""


def test_a_glyph_that_no_font_has_is_reported():
    assert "(U+10FFF0)" in Document([make("Bob \U0010fff0 Ж")]).warning()


def test_the_bundled_font_has_every_glyph_that_skips_the_system_fonts():
    claimed = [chr(code) for code in range(33, 0x2300) if fonts.BUNDLED.fullmatch(chr(code))]
    assert fonts.missing_from(False, claimed) == []


def test_wear_is_pencilled_in_only_when_asked():
    hero = edited(make(head="light"), lambda h: setattr(h.gear[0], "broken", True))
    assert "broken" in all_text(Document([hero]))
    assert "broken" not in all_text(Document([hero], present_state=False))


def test_gm_notes_are_in_neither_the_pages_nor_the_attachment(tmp_path):
    hero = make(gm_notes="Doppelganger")
    for asked in (False, True):
        (path := tmp_path / "a.pdf").write_bytes(Document([hero], gm_notes=asked).pdf())
        assert ("Doppelganger" in "".join(pdf_pages(path.read_bytes()))) == asked
        assert bool(character_file.read(path)[0].gm_notes) == asked


def test_a_pdf_brings_back_all_of_its_characters(tmp_path):
    twins = [make("Twin", level=2), make("Twin", level=3)]
    (path := tmp_path / "twins.PDF").write_bytes(Document(twins).pdf())
    assert character_file.read(path) == twins
    assert ["Page 1 of 2" in page for page in pdf_pages(path.read_bytes())] == [True, False] * 2


def test_a_blank_sheet_has_no_name_and_no_attachment(tmp_path):
    (path := tmp_path / "blank.pdf").write_bytes(Document([make("Nobody")], blank=True).pdf())
    assert "Nobody" not in "".join(pdf_pages(path.read_bytes()))
    with pytest.raises(Refusal, match=r"blank\.pdf: it has no character attached"):
        character_file.read(path)


def test_a_damaged_pdf_is_named(tmp_path):
    (path := tmp_path / "cut.pdf").write_bytes(Document([make()]).pdf()[:3000])
    with pytest.raises(Refusal, match=r"cut\.pdf: it is damaged"):
        character_file.read(path)


def test_a_damaged_portrait_does_not_stop_the_sheet():
    hero = edited(make(), lambda h: setattr(h, "portrait", "AAAA"))
    assert "Terron" in all_text(Document([hero]))


def complete(hero):
    """At level 20, with every Specialty and pick made."""
    hero.level = 20
    spare = (
        id for id, e in GAME.library.items() if e.kind == "specialty" and id not in hero.content
    )
    for level in levels.open_specialty_levels(hero):
        levels.take_specialty(hero, next(spare), level)
    for level in levels.open_picks(hero):
        levels.pick(hero, level, levels.class_level(hero, level).choose[0])


def test_a_level_20_sheet_keeps_its_abilities_on_page_one_of_letter():
    for hero in systems.examples(GAME, GAME.options())[:6]:
        hero = edited(hero, complete)
        first, _ = pdf_pages(Document([hero], "The Ashen Road", paper="letter").pdf())
        assert all(squeezed(a.name) in squeezed(first) for a in GAME.sheet(hero).abilities)
