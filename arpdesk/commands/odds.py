"""The `odds` command."""

import json
from argparse import Namespace as Arguments

from arpdesk import systems
from arpdesk.commands.words import character_named, pairs
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_options
from arpdesk.core.text import percent
from arpdesk.engine.rules import rules_of
from arpdesk.storage.campaign import Campaign


def odds(campaign: Campaign, arguments: Arguments) -> None:
    """Print the exact chance that one attack hits, and of each amount of damage."""
    attacker, target = (
        character_named(campaign, name) for name in (arguments.attacker, arguments.target)
    )
    if attacker.system != target.system:
        raise Refusal(f"{attacker.name} and {target.name} are of different games.")
    options = with_options(attacker.options, pairs(arguments.option))
    rules = rules_of(systems.system(attacker.system))
    odds = rules.odds(attacker, target, pairs(arguments.pairs), options)
    if arguments.json:
        loss = {str(lost): str(chance) for lost, chance in odds.loss.items()}
        print(json.dumps({"hit": str(odds.hit), "loss": loss}))
        return
    print(f"{attacker.name} hits {target.name}: {percent(odds.hit)} ({odds.hit})")
    for lost, chance in odds.loss.items():
        print(f"  loses {lost}: {percent(chance)} ({chance})")
