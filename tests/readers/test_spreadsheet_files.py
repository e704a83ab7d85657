import csv
import io
from functools import cache
from pathlib import Path

from arpdesk.core.errors import Faults
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.export import export
from arpdesk.storage.spreadsheets.row_import import RowChoices
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of
from tests.readers.mangling import FRACTIONS, NUMBERS, TEXTS, damaged, seeded, spoilt_zip
from tests.readers.using import examples, or_refused, use
from tests.storage.test_spreadsheets import ods
from tests.storage.test_workbooks import XLS


@cache
def exported(id, suffix):
    return export(Campaign(Path("never saved")), examples(id), suffix)


def table(game):
    return list(csv.reader(io.StringIO(exported(game.id, ".csv").decode("utf-8-sig"))))


def taken(game, path, chance):
    campaign = Campaign(path.parent / "never saved")
    cells = grid.read(path, fields_of(game))
    choices = RowChoices(
        "npc",
        makes_choices=chance.random() < 0.5,
        makes_stat_blocks=chance.random() < 0.3,
        keeps_unknown=chance.random() < 0.5,
    )
    plan = SpreadsheetImport(campaign, cells, game, choices, is_previewed=choices.keeps_unknown)
    plan.check_all()
    assert all(remark.text for remark in plan.remarks)
    Faults(f"{path.name}: {fault}" for fault in plan.faults).refuse()
    return plan.characters()


@seeded(8)
def test_a_spoilt_row_works_or_is_refused(game, tmp_path, chance):
    header, *rows = table(game)
    row = chance.choice(rows)
    for place in chance.sample(range(len(row)), chance.randint(1, 2)):
        others = [cell for each in rows for cell in (each[place], chance.choice(each))]
        lists = [f"{row[place]} ×{chance.choice(NUMBERS)}", ", ".join([row[place]] * 150)]
        odd = NUMBERS if row[place].isdigit() else lists
        row[place] = str(chance.choice(chance.choice([odd, odd, others, TEXTS + FRACTIONS])))
    csv.writer(text := io.StringIO()).writerows([header, row])
    (path := tmp_path / "npcs.csv").write_bytes(text.getvalue().encode(errors="surrogatepass"))
    with or_refused(path):
        use(taken(game, path, chance)[0], chance)


@seeded(40)
def test_a_damaged_xls_is_read_or_refused(tmp_path, chance):
    raw = bytearray(XLS)
    for _ in range(chance.randint(1, 8)):  # at either end, as long texts fill the middle
        raw[chance.randrange(-4000, 2500)] = chance.choice([0, 1, 127, 255, chance.randrange(256)])
    (path := tmp_path / "npcs.xls").write_bytes(raw)
    with or_refused(path):
        assert grid.read(path, ["name", "level"]).rows


@seeded(10)
def test_a_damaged_spreadsheet_is_read_or_refused(game, tmp_path, chance):
    suffix = chance.choice([".csv", ".xlsx", ".ods"])
    raw = ods(table(game)[:3]) if suffix == ".ods" else exported(game.id, suffix)
    spoil = damaged if suffix == ".csv" else spoilt_zip
    named = chance.choice([suffix] * 20 + [*grid.SUFFIXES])
    (path := tmp_path / f"npcs{named}").write_bytes(spoil(raw, chance))
    with or_refused(path):
        assert all(game.sheet(each).name for each in taken(game, path, chance))
