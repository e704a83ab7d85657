"""The `duel` command, and `encounter`, which lists, sends, ends and forecasts encounters."""

import json
import sys
from argparse import Namespace as Arguments

from arpdesk.commands.play import faces_in, print_log
from arpdesk.core.errors import Refusal
from arpdesk.engine import log, posts
from arpdesk.engine.answering import Answers
from arpdesk.printing.chat_formats import post_text
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files
from arpdesk.storage.fights import by_post, exchange
from arpdesk.storage.fights.setup import EncounterSetup


def list_(campaign: Campaign, arguments: Arguments) -> None:
    found = campaign.encounters.listed(arguments.search)
    if arguments.json:
        shown = {"id", "name", "system", "status", "foes"}
        print(json.dumps([each.model_dump(include=shown) for each in found]))
        return
    for each in found:
        print(" · ".join(filter(None, [each.name, each.status, each.foes, f"id {each.id}"])))
    if not found:
        print("No encounter was found.")


def duel(campaign: Campaign, arguments: Arguments) -> None:
    first, second = (campaign.find(name).id for name in (arguments.first, arguments.second))
    answers = Answers.unattended(faces_in(arguments))
    started = EncounterSetup(campaign).duel(first, second, arguments.mode, answers)
    campaign.save()
    print(f"Started “{started.name}”")
    print_log(log.public(started.log, started.fight))


def post(campaign: Campaign, arguments: Arguments) -> None:
    encounter = campaign.encounters.find(arguments.encounter)
    style = arguments.style or encounter.rules.post_style
    print(post_text(posts.turn_post(encounter), style), end="")


def send(campaign: Campaign, arguments: Arguments) -> None:
    if (output := arguments.output).suffix.lower() != ".json":
        raise Refusal(f"{output.name}: the name must end in .json.")
    files.write(output, by_post.send(campaign, campaign.encounters.find(arguments.encounter)))
    campaign.save()  # it may have caught up with its sheets
    print(f"Wrote {output}")


def end(campaign: Campaign, arguments: Arguments) -> None:
    from arpdesk.storage.fights.aftermath import Aftermath

    encounter = campaign.encounters.find(arguments.encounter)
    if encounter.fight.status != "running":
        raise Refusal(f"“{encounter.name}” is not running.")
    logged = len(encounter.log)
    Aftermath(campaign, encounter).end()
    campaign.save()
    print_log(encounter.log[logged:])


def duplicate(campaign: Campaign, arguments: Arguments) -> None:
    copy = EncounterSetup(campaign).again(campaign.encounters.find(arguments.encounter))
    campaign.encounters.touch(copy)
    campaign.save()
    print(f"Added the encounter “{copy.name}”")


def export(campaign: Campaign, arguments: Arguments) -> None:
    """Write an encounter in the format that the output's suffix names."""
    encounter, output = campaign.encounters.find(arguments.encounter), arguments.output
    match output.suffix.lower():
        case ".json":
            files.write(output, exchange.export(campaign, encounter, gm_notes=arguments.gm_notes))
        case ".pdf":
            from arpdesk.printing.encounter import EncounterDocument

            shared = exchange.shared(campaign, encounter, arguments.gm_notes)
            how = campaign.settings.name, arguments.paper, arguments.gm_notes
            document = EncounterDocument.of(shared, *how)
            files.write(output, document.pdf())
            if warning := document.warning():
                print(warning, file=sys.stderr)
        case _:
            raise Refusal(f"{output.name}: the name must end in .json or .pdf.")
    campaign.save()  # it may have caught up with its sheets
    print(f"Wrote {output}")
    if not arguments.gm_notes:
        print(f"This is the players' copy, without {exchange.LEFT_OUT}. --gm-notes keeps them.")


def forecast(campaign: Campaign, arguments: Arguments) -> None:
    from arpdesk.commands.simulate import report, tactics_in
    from arpdesk.forecast.simulation import Simulation

    encounter = EncounterSetup(campaign).preview(campaign.encounters.find(arguments.encounter))
    report(encounter.game, Simulation.of(encounter, tactics_in(arguments)), arguments)
