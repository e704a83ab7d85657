"""The `play` command."""

import json
from argparse import Namespace as Arguments

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence, whole_number
from arpdesk.engine.answering import Answers
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.sheet_play import SheetPlay


def play(campaign: Campaign, arguments: Arguments) -> None:
    """Run lines on a character's sheet. Nothing is saved unless all of them succeed."""
    sheet = SheetPlay(campaign, campaign.find(arguments.character).id)
    answers = Answers.unattended(map(whole_number, arguments.dice.replace(",", " ").split()))
    log = []
    for line in arguments.lines:
        try:
            log += sheet.run_line(line, answers)
        except Refusal as refusal:
            cause = sentence(str(refusal))
            raise Refusal(f"“{line[:100]}”: {cause} Nothing was changed.") from refusal
    campaign.save()
    if arguments.json:
        print(json.dumps({"log": [line.text for line in log]}, indent=1))
    else:
        for each in log:
            print(each.text if each.kind in ("section", "head") else f"  {each.text}")
