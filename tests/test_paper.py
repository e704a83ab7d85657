"""What a whole sheet holds, on paper and on a phone, and the ways to choose parts of it."""

import io
import re
from datetime import UTC, datetime
from pathlib import Path

import pypdf
import pytest

from arpdesk import systems
from arpdesk.core.character import Adjustment
from arpdesk.core.errors import Refusal
from arpdesk.core.journal import JournalEntry
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import SECTIONS, WHOLE_SHEETS, sections_named
from tests.support import choose, click, edited, make, open_tab, pdf_pages, save_to, squeezed

GAMES = [systems.system(id) for id in systems.installed()]
ARPIJIA = systems.system("arpijia")
CLASSES = [entry.name for entry in ARPIJIA.library.values() if entry.kind == "class"]
FORMS = [{"paper": "a4"}, {"paper": "letter"}, {"layout": "phone"}]
ARMED = {"torso": "heavy", "head": "light", "weapons": "One-handed sword", "money": 37}


def plain(text):
    return squeezed(text).lower().replace("†", "").replace("(starter)", "")


def pages_of(character, **settings):
    return [plain(page) for page in pdf_pages(Document([character], **settings).pdf())]


def phrases(fact):
    """Split a fact where paper may set its parts apart, as it does a name and a weapon."""
    text = re.sub(r"−?\d+/(\d+)", r". \1", fact.text)  # a pool shows its maximum
    label = fact.label.replace("AP held", "AP")
    parts = re.split(r"\. |\.$|[()]| ×", f"{label.removesuffix(' (starter)')}. {text}")
    return [plain(part) for part in (*parts, fact.sources)]


def missing_facts(character, **settings):
    text, sheet = "".join(pages_of(character, **settings)), systems.sheet_of(character)
    wanted = [part for fact in sheet.facts() for part in phrases(fact)]
    return [
        part for part in (*wanted, *(plain(p.text) for p in sheet.problems)) if part not in text
    ]


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("name", CLASSES)
def test_every_fact_of_every_class_is_on_both_papers(name, level):
    hero = make(class_=name, level=level, **ARMED)
    for paper in ("a4", "letter"):
        assert missing_facts(hero, paper=paper) == []


@pytest.mark.parametrize("form", FORMS[1:], ids=["letter", "phone"])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_fact_of_every_game_is_printed(game, form):
    examples = systems.examples(game, game.options())
    for each in (examples[0], examples[-1], game.new("Nobody")):
        assert missing_facts(each, **form) == [], each.name


def test_page_one_has_the_dying_bonus_every_attack_and_a_place_to_write():
    weapons = [e.name for e in ARPIJIA.library.values() if e.kind == "weapon"][:6]
    hero = make(class_="Battle Breaker", level=20, weapons=",".join(weapons))
    hero = edited(hero, lambda h: h.adjustments.append(Adjustment(stat="dying", amount=3)))
    assert sum(attack.stowed for attack in ARPIJIA.sheet(hero).attacks) > 2
    first = pages_of(hero, paper="letter")[0]
    for needed in ("Dying roll +3", "Conditions and notes", *weapons):
        assert plain(needed) in first


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
def test_the_level_table_gives_its_bonuses_and_its_open_choices(layout):
    text = "".join(pages_of(make(class_="Battle Breaker", level=6), layout=layout))
    assert plain("6 Health +40, Strength +1") in text
    name, at, row = next(
        (e.name, at, row)
        for e in ARPIJIA.library.values()
        if e.kind == "class"
        for at, row in e.levels.items()
        if row.choose
    )
    text = "".join(pages_of(make(class_=name, level=at), layout=layout))
    assert plain("choose " + " or ".join(ARPIJIA.library[id].name for id in row.choose)) in text


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
def test_conditions_print_with_the_present_state(cli, layout):
    cli("new", "arpijia", "Ada")
    cli("play", "Ada", "gain Taunted")
    for flags, is_shown in (([], True), (["--no-wear"], False)):
        cli("export", "Ada", "-o", "a.pdf", "--layout", layout, *flags)
        pages = pdf_pages(Path("a.pdf").read_bytes())
        assert ("Taunted" in pages[0]) == ("Must attack" in " ".join(pages)) == is_shown


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
@pytest.mark.parametrize("words", ["שלום עולם", "مرحبا بالعالم"])
def test_each_paragraph_of_the_notes_starts_at_its_own_margin(layout, words):
    hero = make(notes=f"First 111\n222 {words}\nLast 333")
    pdf = Document([hero], layout=layout, sections=["notes"]).pdf()
    [page], shares = pypdf.PdfReader(io.BytesIO(pdf)).pages, {}

    def note(text, matrix, text_matrix, *_):
        for number in re.findall(r"\d{3}", text):
            shares[number] = pypdf.mult(text_matrix, matrix)[4] / page.mediabox.width

    page.extract_text(visitor_text=note)
    assert max(shares["111"], shares["333"]) < 0.2 and shares["222"] > 0.6


def test_a_phone_sheet_is_narrow_and_its_links_reach_its_own_sections():
    party = [systems.examples(game, game.options())[0] for game in GAMES]
    reader = pypdf.PdfReader(io.BytesIO(Document(party, layout="phone").pdf()))
    texts = [page.extract_text() for page in reader.pages]
    assert all(page.mediabox.width <= 320 for page in reader.pages)
    for each in party:
        own = [n for n, text in enumerate(texts) if each.name in text.splitlines()[-1]]
        titles = " ".join(texts[own[0]].splitlines()[:2]).split()
        assert titles[:2] == ["Pools", "Attacks"]
        assert texts[own[0]].count("Attacks") > 1  # they start on the first page
        links = [link.get_object() for link in reader.pages[own[-1]]["/Annots"]]
        assert len(links) >= 5
        for title, link in zip(titles, links, strict=False):
            target = reader.get_page_number(link["/Dest"][0].get_object())
            assert target in own
            assert target == own[0] if title == "Pools" else title in texts[target].splitlines()


def with_journal(character):
    when = datetime(2025, 3, 14, tzinfo=UTC)
    return edited(
        character, lambda c: c.journal.append(JournalEntry(date=when, text="Met a heron"))
    )


@pytest.mark.parametrize("layout", WHOLE_SHEETS)
def test_each_section_prints_alone(layout):
    hero = with_journal(systems.examples(ARPIJIA, ARPIJIA.options())[0])
    marks = {
        "pools": "Conditions",
        "attributes": "25 base − 5 Dwarf",
        "attacks": "Evasion Roll reaction",
        "abilities": "win a duel",
        "build": "Gained by level",
        "gear": "50 ft of hemp",
        "notes": "Owes Brakka",
        "rules": "rerolls one of your own dice",
        "journal": "2025-03-14 Met a heron",
    }
    for section in SECTIONS:
        text = "".join(pages_of(hero, layout=layout, sections=[section]))
        assert [id for id, mark in marks.items() if plain(mark) in text] == [section]
    assert "heron" not in "".join(pages_of(hero, layout=layout))


def test_the_journal_of_any_game_prints_alone_on_one_page():
    for game in GAMES:
        hero = with_journal(systems.examples(game, game.options())[0])
        [page] = pages_of(hero, sections=["journal"])
        assert "metaheron" in page and "attacks" not in page


def test_sections_are_named_as_people_type_them():
    assert sections_named("Journal, pools,") == ("pools", "journal")
    assert sections_named("all") == SECTIONS
    with pytest.raises(Refusal, match=r"no section “diary”\. Choose from pools"):
        sections_named("diary")
    with pytest.raises(Refusal, match="No section is named"):
        sections_named(" ")


@pytest.mark.parametrize("count", [1, 5])
def test_pages_only_attaches_nobody(count):
    assert not pypdf.PdfReader(
        io.BytesIO(Document([make()] * count, sections=["gear"], pages_only=True).pdf())
    ).attachments


@pytest.mark.parametrize(("section", "ids"), [("attacks", []), ("gear", ["money"])])
def test_a_handout_has_only_the_fields_of_its_sections(section, ids):
    pdf = Document([make()], sections=[section], pages_only=True, fillable=True).pdf()
    fields = pypdf.PdfReader(io.BytesIO(pdf)).get_fields() or ()
    assert [name.rpartition("_")[2] for name in fields] == ids


def test_the_command_line_chooses_sections_and_pages_only(cli):
    cli("new", "arpijia", "Ada", "notes=Fond of herons")
    cli("export", "Ada", "-o", "a.pdf", "--sections", "notes", "--pages-only")
    [page] = pdf_pages(pdf := Path("a.pdf").read_bytes())
    assert "herons" in page and "Health" not in page
    assert not pypdf.PdfReader(io.BytesIO(pdf)).attachments
    assert "for a .pdf file" in cli("export", "Ada", "-o", "a.json", "--pages-only", fails=True)
    flags = "--layout", "party", "--sections", "notes"
    assert "sheets and phone" in cli("export", "Ada", "-o", "b.pdf", *flags, fails=True)


def test_the_print_tab_chooses_layout_and_sections(window, qtbot, monkeypatch, tmp_path):
    def exported():
        save_to(monkeypatch, path := tmp_path / "out.pdf")
        click(tab.export_pdf)
        return pypdf.PdfReader(io.BytesIO(path.read_bytes()))

    tab = open_tab(window, "Print")
    choose(tab.layouts, "Ability cards")
    assert not tab.section_gear.isEnabled() and not tab.fillable.isEnabled()
    cards = exported()
    assert "Ability cards" in cards.pages[0].extract_text() and cards.attachments
    choose(tab.layouts, "Phone")
    for id, box in tab.section_boxes.items():
        if box.isChecked() and id != "rules":
            click(box)
    click(tab.pages_only)
    qtbot.waitUntil(lambda: [i.width() < i.height() / 2 for i in tab.preview.images] == [True])
    rules = exported()
    assert "Rules" in rules.pages[0].extract_text() and not rules.attachments
