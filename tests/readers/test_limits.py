"""Small files that would ask for much time or memory, and other faults that chance found."""

import base64
import io
import json
import struct
import tracemalloc
import zipfile

import pypdf
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from arpdesk import systems
from arpdesk.core import dice
from arpdesk.core.errors import Refusal
from arpdesk.engine.rules import rules_of
from arpdesk.gui.characters import portrait
from arpdesk.storage import archive, character_file
from arpdesk.storage.spreadsheets import grid
from tests.readers.mangling import unzipped, zipped
from tests.readers.test_characters import written_out
from tests.readers.test_encounter_files import opened, saved
from tests.readers.test_portraits import picture
from tests.readers.test_zips import GAME, parts
from tests.readers.using import examples
from tests.storage.test_spreadsheets import ods, xlsx
from tests.support import make
from tests.table import ScriptedFight


def needs(game):
    return pytest.mark.skipif(game not in systems.installed(), reason=f"it uses {game}")


def read(tmp_path, name, raw):
    (path := tmp_path / name).write_bytes(raw)
    if path.suffix in grid.SUFFIXES:
        return grid.read(path, ["name", "level"])
    readers = {".zip": archive.restore, ".png": portrait.read, ".fight": opened}
    return readers.get(path.suffix, character_file.read)(path)


def character(game=GAME, **changes):
    return json.dumps(written_out(examples(game)[0]) | changes).encode()


def fight(change):
    change(data := json.loads(saved(GAME, 3)))
    return json.dumps(data).encode()


def pdf(*files):
    (writer := pypdf.PdfWriter()).add_blank_page(10, 10)
    for place, file in enumerate(files):
        writer.add_attachment(f"{place}.arpdesk.json", file)
    writer.write(data := io.BytesIO())
    return data.getvalue()


def vast_jpeg():
    start, _, rest = picture(16, 16, "JPEG").partition(b"\xff\xc0\0\x11\x08")
    jpeg = start + b"\xff\xc0\0\x11\x08" + struct.pack(">HH", 16_000, 16_000) + rest[4:]
    return base64.b64encode(jpeg).decode()


def filled_down(text):
    return (
        '<table:table-row table:number-rows-repeated="10000">'
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        "</table:table-row>"
    )


def far_corners():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for _ in range(3):
            book.add_worksheet().write(15_000, 150, "x")
    return data.getvalue()


REFUSED = {
    "deep.json": (lambda: b"[" * 100_000, "nests too deeply"),
    "large.json": (lambda: b" " * 6_000_000, "limit of 5 MB"),
    "portrait.json": (lambda: character(portrait=vast_jpeg()), "limit of 2,000 pixels"),
    "quoting.json": (lambda: character(system="\ud800" + "x" * 10**6), "“?x+ … x+”, which"),
    "many.pdf": (lambda: pdf(*[character_file.encode(make(system=GAME))] * 501), "limit of 500"),
    "large.pdf": (lambda: pdf(b" " * 6_000_000), "limit of 5 MB"),
    "lines.csv": (lambda: b"name\nA" + b"\n" * 1_200_000, "limit of 20,000 rows"),
    "filled.ods": (lambda: ods(more=filled_down("x" * 6000)), "50,000,000 characters"),
    "spaces.ods": (lambda: ods(more=filled_down('<text:s text:c="9999"/>')), "characters"),
    "shared.xlsx": (lambda: xlsx([["x" * 30_000]] * 2000), "50,000,000 characters"),
    "corners.xlsx": (far_corners, "4,000,000 cells"),
    "lzma.xlsx": (lambda: zipped(unzipped(xlsx()), zipfile.ZIP_LZMA), "with Deflate"),
    "bzip2.zip": (lambda: zipped(parts(), zipfile.ZIP_BZIP2), "with Deflate"),
    "vast.png": (lambda: picture(9000, 9000, "PNG", QImage.Format.Format_Mono), "65 megapixels"),
    "drawing.png": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"></svg>', "picture"),
    "command.fight": (
        lambda: fight(lambda d: d["parts"][d["steps"][-1][1]].update(kind="run")),
        "damaged",
    ),
    "position.fight": (lambda: fight(lambda d: d.update(position=-1)), "must be at least 0"),
    "text.fight": (lambda: fight(lambda d: d.update(seed="\ud800")), "damaged"),
    "twins.fight": (
        lambda: fight(
            lambda d: d["parts"][d["steps"][1][3][0]["the fight"]]["combatants"][1].append("c1")
        ),
        "an id",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_past_a_limit_is_refused_by_name(qapp, tmp_path, name):
    made, cause = REFUSED[name]
    with pytest.raises(Refusal, match=f"^{name}: .*{cause}"):
        read(tmp_path, name, made())


def test_a_zip_that_understates_a_size_is_not_unpacked(tmp_path):
    raw = zipped(parts() | {"packs/vast.toml": bytes(50_000_000)})
    raw = raw.replace(struct.pack("<I", 50_000_000), struct.pack("<I", 50))
    tracemalloc.start()
    with pytest.raises(Refusal, match="damaged"):
        read(tmp_path, "sent.zip", raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_a_formulas_error_is_not_taken_for_an_empty_cell(tmp_path):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        (sheet := book.add_worksheet()).write_column(0, 0, ["name", "Rook"])
        sheet.write(0, 1, "level")
        sheet.write_formula(1, 1, "=1/0", None, "#DIV/0!")
    cells = unzipped(ods([["name", "level"], ["Rook", "#DIV/0!"]]))
    cells["content.xml"] = cells["content.xml"].replace(
        b"><text:p>#", b' office:string-value=""><text:p>#'
    )
    for name, raw in (("a.xlsx", data.getvalue()), ("a.ods", zipped(cells))):
        assert read(tmp_path, name, raw).rows[0].cells == ["Rook", "#DIV/0!"]


@needs("arpijia")
def test_a_hero_has_only_so_many_weapons_and_ap_dice(tmp_path):
    hero = make(weapons="Dagger", ap_dice=500_000, ap_max=500_000)
    assert (
        ScriptedFight(hero, make("Foe", evasion=-9)).start().encounter.state.open.prompt.count
        == 100
    )
    data = written_out(hero) | {"gear": [{"entry": "dagger", "in_use": True}] * 11}
    with pytest.raises(Refusal, match="limit of 10 weapons in hand"):
        read(tmp_path, "sent.json", json.dumps(data).encode())


@needs("tainted-arena")
def test_a_gladiator_has_only_so_many_levels_and_sides_to_a_die(tmp_path):
    giant = make(system="tainted-arena", atk=500_000, ep=900_000, acc=0, dr=0)
    assert (
        max(rules_of(systems.system("tainted-arena")).odds(giant, giant, {}, giant.options).loss)
        == 1000
    )
    ledger = [{"text": "", "currency": "xp", "amount": 0, "buys": "primary", "steps": 201}]
    with pytest.raises(Refusal, match="limit of 200"):
        read(tmp_path, "sent.json", character("tainted-arena", ledger=ledger))


TERMS = st.tuples(st.sampled_from("+-"), st.integers(0, 60), st.integers(0, 1100))


@given(st.lists(TERMS, min_size=1, max_size=4), st.randoms())
def test_a_sum_of_dice_is_within_its_bounds_or_past_a_limit(terms, chance):
    notation = " ".join(f"{sign}{count}d{sides}" for sign, count, sides in terms)
    if sum(count for _, count, _ in terms) > 100 or not all(0 < s <= 1000 for *_, s in terms):
        with pytest.raises(Refusal):
            dice.roll(notation, chance)
    else:
        ends = [sorted(int(f"{sign}{n}") for n in (c, c * sides)) for sign, c, sides in terms]
        least, most = map(sum, zip(*ends, strict=True))
        assert least <= dice.roll(notation, chance)[0] <= most


@given(st.text(st.characters() | st.sampled_from("d%+-−²٣1")))
def test_any_text_at_all_is_rolled_or_refused(text):
    try:
        assert isinstance(dice.roll(text)[0], int)
    except Refusal as refusal:
        assert "dice" in str(refusal).lower() or "sides" in str(refusal)
