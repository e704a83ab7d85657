import pytest
from hypothesis import given
from hypothesis import strategies as st

from arpdesk.core import statblock, text
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change
from arpdesk.systems import sheet_of
from tests.support import make


@pytest.mark.parametrize(
    ("typed", "value"), [("5", 5), (" 5.0 ", 5), ("1,200", 1200), ("−3", -3), ("+2", 2)]
)
def test_whole_numbers(typed, value):
    assert text.whole_number(typed) == value


@pytest.mark.parametrize("typed", ["5.5", "1,2", "1.000", "five", "", "1e3", "9" * 5000])
def test_what_is_not_clearly_a_whole_number_is_refused(typed):
    with pytest.raises(Refusal):
        text.whole_number(typed)


@given(st.lists(st.text('ab ,"é', min_size=1).map(str.strip).filter(bool)))
def test_a_list_survives_being_written_and_read(items):
    assert text.split_list(text.join_list(items)) == items


def test_users_text_stays_text_in_markdown():
    block = statblock.markdown(sheet_of(make("*Bo* <b>[x](y)\n# @all")))
    assert block.splitlines()[0] == r"## \*Bo\* \<b\>\[x\](y) \# \@all"


def test_a_stat_block_marks_starter_content():
    block = statblock.plain_text(sheet_of(make(lineage="Dwarf", abilities="Rage")))
    assert "Dwarf (starter):" in block
    assert "  Rage: 1 AP, once a round." in block


@pytest.mark.parametrize(
    ("before", "after", "short_form"),
    [
        ("1 AP, 60 Blunt. Drain 1 AP.", "1 AP, 65 Blunt. Drain 1 AP.", "60 Blunt → 65 Blunt"),
        ("Blunt, 5 ft.", "Blunt, 5 ft, two hands.", "5 ft → 5 ft, two hands"),
        ("Slow. Huge.", "Slow. Huge. Huge.", "Huge → Huge. Huge"),
        ("1,200", "1,300", "1,200 → 1,300"),
    ],
)
def test_a_change_is_told_without_what_stays(before, after, short_form):
    assert Change("", before, after).short_form == short_form
