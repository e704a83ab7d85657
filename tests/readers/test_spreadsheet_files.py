import csv
import io
from functools import cache
from pathlib import Path

from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.export import export
from arpdesk.storage.spreadsheets.intake import Intake, fields_of
from tests.readers.mangling import FRACTIONS, NUMBERS, TEXTS, damaged, seeded, spoilt_zip
from tests.readers.using import examples, or_refused, use
from tests.storage.test_spreadsheets import ods


@cache
def exported(id, suffix):
    return export(Campaign(Path("never saved")), examples(id), suffix)


def table(game):
    return list(csv.reader(io.StringIO(exported(game.id, ".csv").decode("utf-8-sig"))))


def taken(game, path, chance):
    campaign = Campaign(path.parent / "never saved")
    cells = grid.read(path, fields_of(game))
    intake = Intake(campaign, cells, game, "npc", guesses=True, chooses=chance.random() < 0.5)
    assert all(intake.remarks)
    return intake.characters()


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


@seeded(10)
def test_a_damaged_spreadsheet_is_read_or_refused(game, tmp_path, chance):
    suffix = chance.choice([".csv", ".xlsx", ".ods"])
    raw = ods(table(game)[:3]) if suffix == ".ods" else exported(game.id, suffix)
    spoil = damaged if suffix == ".csv" else spoilt_zip
    named = chance.choice([suffix] * 20 + [*grid.SUFFIXES])
    (path := tmp_path / f"npcs{named}").write_bytes(spoil(raw, chance))
    with or_refused(path):
        assert all(game.sheet(each).name for each in taken(game, path, chance))
