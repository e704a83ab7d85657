import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arpdesk.core import dice
from arpdesk.core.errors import Refusal


class Highest(random.Random):
    def randint(self, low, high):
        return high


@pytest.mark.parametrize(
    ("notation", "total", "written"),
    [
        ("2d4+3", 11, "2d4 (4, 4) + 3 = 11"),
        (" D20 − 1 d6 ", 14, "1d20 (20) − 1d6 (6) = 14"),
        ("-2+d%", 98, "− 2 + 1d100 (100) = 98"),
    ],
)
def test_notation(notation, total, written):
    assert dice.roll(notation, Highest()) == (total, written)


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("101d6", "At most 100 dice"),
        ("60d6+60d6", "At most 100 dice"),
        ("d1001", "1 to 1000 sides"),
        ("d0", "1 to 1000 sides"),
        ("1+" * 100_000 + "1", "at most 100 characters"),
        ("(((d6", "as a sum"),
        ("2d", "as a sum"),
        ("", "as a sum"),
    ],
    ids=lambda text: text[:20],
)
def test_limits(notation, message):
    with pytest.raises(Refusal, match=message):
        dice.roll(notation)


@given(st.text("0123456789d+- %", max_size=30))
def test_any_text_is_rolled_or_refused(text):
    try:
        total, written = dice.roll(text)
    except Refusal:
        return
    assert written.replace("−", "-").endswith(f"= {total}")
