"""The printed cards, measured in the PDF. A poker card is 2.5 by 3.5 inches, at 72 points each."""

import io
from itertools import pairwise

import pypdf
import pytest

from arpdesk.printing.document import Document
from arpdesk.systems.illevar.content import Ability
from tests.illevar.cards import make
from tests.support import edited, pdf_pages, squeezed

# Four abilities, three pieces of equipment and three items make ten cards.
QUILL = {"class_": "Mage", "level": 6, "weapons": "Oak wand, Dagger", "armor": "Woven robe"}
QUILL |= {"items": "Tonic ×2, Ether"}


def strokes(page):
    """Return the box of each stroked path, as left, bottom, right and top in the page's points."""
    found, points = [], []

    def visit(operator, operands, matrix, _text_matrix):
        numbers = [float(n) for n in operands] if operator in (b"m", b"l", b"c") else []
        for x, y in zip(numbers[::2], numbers[1::2], strict=True):
            points.append(pypdf.mult([1, 0, 0, 1, x, y], matrix)[4:])
        if operator in (b"S", b"B") and points:
            xs, ys = zip(*points, strict=True)
            found.append(tuple(round(n, 2) for n in (min(xs), min(ys), max(xs), max(ys))))
        if operator in (b"S", b"B", b"f", b"f*", b"n"):
            points.clear()

    page.extract_text(visitor_operand_before=visit)
    return found


@pytest.mark.parametrize(("layout", "paper"), [("sheets", "a4"), ("ability-cards", "letter")])
def test_the_cut_marks_give_poker_cards(layout, paper):
    pdf = Document([make(**QUILL)], layout=layout, paper=paper).pdf()
    *_, full, last = pypdf.PdfReader(io.BytesIO(pdf)).pages
    for page, across in ((full, 3), (last, 1)):
        boxes = strokes(page)
        marks = [b for b in boxes if round(b[2] - b[0] + b[3] - b[1]) == 12]
        xs = sorted({left for left, _, right, _ in marks if left == right})
        ys = sorted({bottom for _, bottom, _, top in marks if bottom == top})
        assert [b - a for a, b in pairwise(xs)] == pytest.approx([2.5 * 72] * across, abs=0.02)
        assert [b - a for a, b in pairwise(ys)] == pytest.approx([3.5 * 72] * across, abs=0.02)
        assert len(marks) == 4 * (across + 1)  # each cut is marked at both ends
        for left, bottom, right, top in marks:  # a printer may leave a quarter inch blank
            gaps = left, bottom, page.mediabox.width - right, page.mediabox.height - top
            assert round(min(gaps), 1) >= 18
        frames = [b for b in boxes if b[3] - b[1] > 200]
        assert len(frames) == across**2
        for left, bottom, right, top in frames:  # no cut comes within 2.5 mm of a frame
            assert not any(left - 7.1 < x < right + 7.1 for x in xs)
            assert not any(bottom - 7.1 < y < top + 7.1 for y in ys)


def test_every_card_prints_with_its_own_numbers():
    text = squeezed("".join(pdf_pages(Document([make(**QUILL)], layout="ability-cards").pdf())))
    assert text.count("Heals10HP") == 2 and "d10+Strength+1tohit" in text
    assert "Firebolt+†Elementalspelld10+4tohitd10+8damageOneenemy" in text


def test_words_that_are_too_long_for_a_card_follow_the_cards():
    saga = " ".join(f"word{n}." for n in range(150))
    card = Ability(kind="ability", id="saga", name="Saga", origin="homebrew", text=saga)
    who = edited(make(), lambda draft: draft.grant(card))
    cards, sequel = pdf_pages(Document([who], layout="ability-cards").pdf())
    assert "Saga" in cards and squeezed(saga) in squeezed(sequel)
