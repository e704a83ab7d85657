"""The `play` command."""

import json
from argparse import Namespace as Arguments
from collections.abc import Iterable

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence, whole_number
from arpdesk.engine.answering import Answers
from arpdesk.engine.log import Line
from arpdesk.printing.chat_formats import post_text
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.sheet_play import SheetPlay, still_open


def play(campaign: Campaign, arguments: Arguments) -> None:
    """Run lines on a character's sheet. Nothing is saved unless all of them succeed."""
    sheet = SheetPlay(campaign, campaign.find(arguments.character).id)
    answers = Answers.unattended(faces_in(arguments))
    log = []
    for line in arguments.lines:
        try:
            log += sheet.run_line(line, answers)
        except Refusal as refusal:
            cause = sentence(str(refusal))
            raise Refusal(f"“{line[:100]}”: {cause} Nothing was changed.") from refusal
    campaign.save()
    more = {"question": still_open(sheet.waiting)} if sheet.waiting else {}
    if arguments.post is not None:
        more["post"] = post_text(sheet.post, arguments.post or sheet.encounter.rules.post_style)
    if arguments.json:
        print(json.dumps({"log": [line.text for line in log], **more}, indent=1))
    elif "post" in more:
        print(more["post"], end="")
    else:
        print_log(log)
        print(*more.values(), end="\n" if more else "")


def print_log(lines: Iterable[Line]) -> None:
    for each in lines:
        print(each.text if each.kind in ("section", "head") else f"  {each.text}")


def faces_in(arguments: Arguments) -> list[int]:
    return [*map(whole_number, arguments.dice.replace(",", " ").split())]
