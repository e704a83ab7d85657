"""Freeze a campaign of each game in today's formats: python -m tests.freeze NUMBER

Run it with a new number before a release that changes a format. What is frozen never changes.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.storage import archive
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.content.pack_editor import HOUSE_RULES, PackEditor
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.settings import Settings
from tests.table import random_step, switched


def frozen(campaign, game):
    """Every switch on, an entry of every kind, the examples, a stat block, and an open fight."""
    campaign.change("name", {SETTINGS: Settings(name="Frozen")})
    campaign.change("options", campaign.with_options(game, options := switched(game, True)))
    for kind, entry in {entry.kind: entry for entry in game.library.values()}.items():
        ours = entry.model_copy(update={"id": f"frozen-{kind}", "name": f"Frozen {kind}"})
        PackEditor(campaign, game).save([ours], HOUSE_RULES)
    party = systems.examples(game, options)
    npc = next(each for each in party if each.kind == "npc")
    secret = npc.duplicate().model_copy(update={"secret_tags": ["traitor"]})
    party.append(game.edited(secret, game.blocks.convert) if game.blocks else secret)
    campaign.add("add", [c.model_copy(update={"gm_notes": "Zoë's spy"}) for c in party])
    encounters, chance = campaign.encounters, Random(1)
    EncounterSetup(campaign).join(encounter := EncounterSetup(campaign).new(game), party)
    EncounterSetup(campaign).start(encounter)
    while encounter.position < 60 or not encounter.state.open:
        with suppress(Refusal):
            random_step(chance, encounter)
    encounters.touch(encounter)
    return archive.back_up(campaign)


if __name__ == "__main__":
    for id in systems.installed():
        path = Path(__file__).parent / id.replace("-", "_") / f"campaign-{sys.argv[1]}.zip"
        with tempfile.TemporaryDirectory() as folder, path.open("xb") as file:
            campaign = Campaign(Path(folder))
            file.write(frozen(campaign, campaign.game(id)))
