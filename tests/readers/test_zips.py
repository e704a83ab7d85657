import shutil

from arpdesk import systems
from arpdesk.storage import archive, character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.settings import Settings
from tests.readers.mangling import seeded, spoilt_zip, zipped
from tests.readers.test_encounter_files import saved
from tests.readers.using import examples, or_refused

GAME = next(iter(systems.installed()))
PACK = f'format = "arpdesk-pack"\nversion = 1\nid = "ours"\nsystem = "{GAME}"\nname = "Ours"\n'


def parts():
    return {
        "campaign.json": Settings(name="Theirs").encode(),
        "characters/someone.json": character_file.encode(examples(GAME)[0]),
        "encounters/ambush.json": saved(GAME, 0),
        "packs/house-rules.toml": PACK,
    }


@seeded(40)
def test_a_spoilt_zip_makes_one_campaign_that_opens_or_leaves_no_trace(tmp_path, home, chance):
    shutil.rmtree(home, ignore_errors=True)
    (path := tmp_path / "sent.zip").write_bytes(spoilt_zip(zipped(parts()), chance))
    folder = None
    with or_refused(path):
        folder = archive.restore(path)
    written = [each for each in tmp_path.rglob("*") if each.is_file() and each != path]
    assert all(folder in each.parents for each in written)
    if folder:
        assert folder.parent == home / "campaigns"
        campaign = Campaign(folder)
        assert all(f.path.name in f.message for f in campaign.faults + campaign.encounters.faults)
