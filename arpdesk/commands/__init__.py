"""The commands of the command line."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from arpdesk import __version__, systems
from arpdesk.printing.layouts import LAYOUTS
from arpdesk.storage import option_mismatches
from arpdesk.storage.campaign import Campaign

Arguments = argparse.Namespace
# These work even when the current campaign cannot be read.
_FOR_OTHER_CAMPAIGNS = ("campaigns:list_", "campaigns:new", "campaigns:use", "campaigns:restore")


def run(words: Sequence[str]) -> None:
    arguments = _parse(words)
    campaign = Campaign()
    module, function = arguments.run.split(":")  # only the one in use is imported
    if arguments.run not in _FOR_OTHER_CAMPAIGNS:
        campaign.check_folders()
    for fault in campaign.faults:
        print(f"Left out: {fault.message}", file=sys.stderr)
    for mismatch in option_mismatches.find(campaign):
        print(mismatch.message, "The window offers to mend that.", file=sys.stderr)
    try:
        with campaign.saver.together():  # a command is all or nothing, however many its steps
            getattr(import_module(f"{__name__}.{module}"), function)(campaign, arguments)
    finally:
        for warning in campaign.saver.take_warnings():
            print(warning, file=sys.stderr)


def _parse(words: Sequence[str]) -> Arguments:
    """NAME=VALUE words may also come after a flag, which argparse alone would refuse."""
    parser = _parser()
    arguments, rest = parser.parse_known_args(words)
    if rest and ("pairs" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    arguments.pairs = [*getattr(arguments, "pairs", ()), *rest]
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="arpdesk",
        description="With no command, or with a character's .json or .pdf, opens the window.",
        epilog="CHARACTER is a name or id in the campaign, or a file. "
        "ARPDESK_HOME moves all data and settings to another folder.",
    )
    parser.add_argument("--version", action="version", version=f"arpdesk {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    new = commands.add_parser("new", help="add a character to the campaign")
    new.add_argument("system", metavar="SYSTEM", help=", ".join(systems.installed()))
    new.add_argument("name", metavar="NAME")
    new.add_argument("pairs", metavar="FIELD=VALUE", nargs="*", default=[])
    new.set_defaults(run="characters:new")

    list_ = commands.add_parser("list", help="list the campaign's characters")
    list_.add_argument("--json", action="store_true")
    list_.set_defaults(run="characters:list_")

    show = commands.add_parser("show", help="show a sheet, with the sources of its numbers")
    show.add_argument("character", metavar="CHARACTER")
    style = show.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true")
    style.add_argument("--markdown", action="store_true")
    show.set_defaults(run="characters:show")

    export = commands.add_parser("export", help="write characters to .json, .pdf, .csv or .xlsx")
    which = export.add_mutually_exclusive_group(required=True)
    which.add_argument("characters", metavar="CHARACTER", nargs="*", default=[])
    which.add_argument("--all", action="store_true")
    which.add_argument("--blank", metavar="SYSTEM", help="a sheet to fill in by hand")
    export.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    export.add_argument("--layout", type=str.lower, choices=LAYOUTS, default=LAYOUTS[0])
    export.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    export.add_argument("--no-wear", action="store_true", help="leave the PDF's boxes empty")
    export.add_argument(
        "--gm-notes", action="store_true", help="include the GM's notes and secrets"
    )
    export.set_defaults(run="export:export")

    import_ = commands.add_parser("import", help="add characters, spreadsheets or packs")
    import_.add_argument("files", metavar="FILE", type=Path, nargs="+")
    import_.add_argument("--system", help="the game of rows that name none")
    again = import_.add_mutually_exclusive_group()
    again.add_argument(
        "--take",
        choices=["build", "wear", "both"],
        default="both",
        help="what to take of a character that is already here",
    )
    again.add_argument(
        "--keep-both", action="store_true", help="add a character that is already here as a copy"
    )
    import_.add_argument(
        "--kind", type=str.lower, choices=["pc", "npc"], default="pc", help="of rows that give none"
    )
    import_.add_argument("--sheet", metavar="NAME", default="", help="the workbook's sheet to read")
    import_.add_argument(
        "--encoding", metavar="NAME", default="", help="of a text spreadsheet, such as cp1254"
    )
    import_.add_argument(
        "--trust-ids", action="store_true", help="update by ids that look like row numbers"
    )
    import_.set_defaults(run="imports:import_")

    odds = commands.add_parser("odds", help="give the exact odds of one attack")
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    odds.add_argument("pairs", metavar="CHOICE=VALUE", nargs="*", default=[])
    odds.add_argument("--option", metavar="ID=VALUE", nargs="+", action="extend", default=[])
    odds.add_argument("--json", action="store_true")
    odds.set_defaults(run="odds:odds")
    simulate = commands.add_parser("simulate", help="forecast a fight by playing it many times")
    for side in ("party", "foes"):
        simulate.add_argument(
            f"--{side}", metavar="CHARACTER", nargs="+", action="extend", required=True
        )
        simulate.add_argument(f"--{side}-tactic", metavar="TACTIC", default="")
    simulate.add_argument("--fights", metavar="N", type=int, default=2000)
    simulate.add_argument("--seed", metavar="N", type=int, help="by default, a new one")
    simulate.add_argument("--cores", metavar="N", type=int, default=0, help="by default, all")
    simulate.add_argument("--option", metavar="ID=VALUE", nargs="+", action="extend", default=[])
    simulate.add_argument("--json", action="store_true")
    simulate.set_defaults(run="simulate:simulate")

    _add_campaign_commands(
        commands.add_parser("campaign", help="list, switch or back up campaigns")
    )
    return parser


def _add_campaign_commands(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run="campaigns:list_")
    commands = parser.add_subparsers(metavar="COMMAND")
    for command, argument, help in (
        ("new", "name", "make a campaign, and switch to it"),
        ("use", "name", "switch to a campaign"),
        ("rename", "name", "rename the current campaign"),
        ("backup", "zip", "write the current campaign to a zip file"),
        ("restore", "zip", "make a new campaign of a zip file, and switch to it"),
    ):
        each = commands.add_parser(command, help=help)
        each.add_argument(
            argument, metavar=argument.upper(), type=Path if argument == "zip" else str
        )
        each.set_defaults(run=f"campaigns:{command}")
