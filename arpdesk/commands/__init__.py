"""The commands of the command line."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from arpdesk import __version__, systems
from arpdesk.printing.layouts import LAYOUTS, SECTIONS
from arpdesk.storage import option_mismatches
from arpdesk.storage.campaign import Campaign

# These work even when the current campaign cannot be read.
_FOR_OTHER_CAMPAIGNS = ("campaigns:list_", "campaigns:new", "campaigns:use", "campaigns:restore")
_POST_STYLES = ("discord", "bbcode")


def run(words: Sequence[str]) -> None:
    """Run the command that these words give, on the current campaign."""
    arguments = _parse(words)
    campaign = Campaign()
    module, function = arguments.run.split(":")  # only the one in use is imported
    if arguments.run not in _FOR_OTHER_CAMPAIGNS:
        campaign.check_folders()
    for fault in campaign.faults:
        print(f"Left out: {fault.message}", file=sys.stderr)
    for mismatch in option_mismatches.find(campaign):
        print(mismatch.message, "The window offers to fix that.", file=sys.stderr)
    try:
        with campaign.saver.together():  # a command is all or nothing, however many its steps
            if module != "campaigns":
                campaign.settle_old_fights()
            getattr(import_module(f"{__name__}.{module}"), function)(campaign, arguments)
    finally:
        for warning in campaign.saver.take_warnings():
            print(warning, file=sys.stderr)


def _parse(words: Sequence[str]) -> argparse.Namespace:
    """Parse the words. Unlike argparse alone, accept NAME=VALUE words after a flag too."""
    parser = _parser()
    arguments, rest = parser.parse_known_args(_with_lines_marked(words))
    if "lines" in arguments and not any(word.startswith("-") for word in rest):
        arguments.lines, rest = [line.strip() for line in (*arguments.lines, *rest)], []
        if not arguments.lines and arguments.post is None:
            parser.error("play needs at least one LINE")
    if rest and ("pairs" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    arguments.pairs = [*getattr(arguments, "pairs", ()), *rest]
    return arguments


def _with_lines_marked(words: Sequence[str]) -> Sequence[str]:
    """Put a space before each line of `play` that starts with "-", so that it is no flag."""
    if words[:1] != ["play"]:
        return words
    return [f" {word}" if re.match(r"-[^-h]|-h.", word) else word for word in words]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="arpdesk",
        description="With no command, or with a character's .json or .pdf, opens the window.",
        epilog="CHARACTER is a name or id in the campaign, or a file. "
        "ARPDESK_HOME moves all data and settings to another folder.",
    )
    parser.add_argument("--version", action="version", version=f"arpdesk {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, help: str) -> argparse.ArgumentParser:
        """Add a command, which runs the function that `run` names as "module:function"."""
        added = commands.add_parser(name, help=help)
        added.set_defaults(run=run)
        return added

    new = command("new", "characters:new", "add a character to the campaign")
    games = f"{', '.join(systems.installed())}; leave it out for the campaign's main game"
    new.add_argument("system", metavar="SYSTEM", help=games)
    new.add_argument("name", metavar="NAME", nargs="?")
    new.add_argument("pairs", metavar="FIELD=VALUE", nargs="*", default=[])

    list_ = command("list", "characters:list_", "list the campaign's characters")

    show = command("show", "characters:show", "show a sheet, with the sources of its numbers")
    show.add_argument("character", metavar="CHARACTER")
    style = show.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true")
    style.add_argument("--markdown", action="store_true")

    play = command("play", "play:play", "play from a sheet: turns, attacks, damage and rolls")
    play.add_argument("character", metavar="CHARACTER")
    play.add_argument("lines", metavar="LINE", nargs="*", help='such as turn, "use Rage" or -30')
    play.add_argument("--dice", metavar="N,N,...", default="", help="the faces of real dice")
    play.add_argument(
        "--post",
        nargs="?",
        const="",
        type=str.lower,
        choices=["", *_POST_STYLES],
        metavar="STYLE",
        help="print the turn as one post: discord, bbcode, or by default the game's own",
    )

    duel = command("duel", "encounters:duel", "start a fight of one character against another")
    duel.add_argument("first", metavar="CHARACTER")
    duel.add_argument("second", metavar="OPPONENT")
    duel.add_argument("--mode", default="", help="one of the game's kinds of duel")
    duel.add_argument("--dice", metavar="N,N,...", default="", help="the faces of real dice")

    _add_journal_flags(command("journal", "journal:journal_", "read, write or print a journal"))

    export = command("export", "export:export", "write characters to .json, .pdf, .csv or .xlsx")
    which = export.add_mutually_exclusive_group(required=True)
    which.add_argument("characters", metavar="CHARACTER", nargs="*", default=[])
    which.add_argument("--all", action="store_true")
    which.add_argument(
        "--blank", metavar="SYSTEM", nargs="?", const=True, help="a sheet to fill in by hand"
    )
    which.add_argument("--as", dest="as_kind", metavar="KIND", help="entries, such as weapon")
    export.add_argument("--system", help="with --as: the game")
    export.add_argument("--pack", metavar="NAME", help="with --as: only the entries of this pack")
    levels = export.add_mutually_exclusive_group()
    for flag in ("gains", "totals"):
        levels.add_argument(
            f"--{flag}", action="store_true", help=f"with --as class: each level's {flag}"
        )
    export.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    export.add_argument("--layout", type=str.lower, choices=LAYOUTS, default=LAYOUTS[0])
    export.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    export.add_argument("--sections", metavar="LIST", help=f"all, or some of {', '.join(SECTIONS)}")
    export.add_argument("--pages-only", action="store_true", help="attach no characters to a PDF")
    export.add_argument("--no-wear", action="store_true", help="leave the boxes for damage empty")
    export.add_argument(
        "--fillable", action="store_true", help="give the pools, money and notes form fields"
    )
    export.add_argument(
        "--gm-notes", action="store_true", help="include the GM's notes and secrets"
    )

    import_ = command("import", "imports:import_", "add characters, packs, encounters and more")
    import_.add_argument("files", metavar="FILE", type=Path, nargs="+")
    import_.add_argument("--system", help="the game for rows that name none")
    import_.add_argument(
        "--as", dest="as_kind", metavar="KIND", help="the rows are entries, such as weapon or class"
    )
    import_.add_argument(
        "--totals", action="store_true", help="with --as class: the numbers are totals, not gains"
    )
    import_.add_argument("--pack", metavar="NAME", help="with --as: the pack for new entries")
    again = import_.add_mutually_exclusive_group()
    again.add_argument(
        "--take",
        choices=["merge", "build", "wear", "both"],
        default="both",
        help="for a character already here: merge both sides' changes, or take the file's build, "
        "its damage and spent points, or both",
    )
    again.add_argument(
        "--keep-both", action="store_true", help="add a character that is already here as a copy"
    )
    import_.add_argument(
        "--kind", type=str.lower, choices=["pc", "npc"], default="pc", help="for rows with none"
    )
    import_.add_argument("--sheet", metavar="NAME", default="", help="the workbook's sheet to read")
    import_.add_argument(
        "--encoding", metavar="NAME", default="", help="a CSV file's encoding, such as cp1254"
    )
    import_.add_argument(
        "--trust-ids", action="store_true", help="update by ids that look like row numbers"
    )
    for flag, metavar, help_ in (
        ("--column", "HEADER=FIELD", "fill this field from a column; with no field, ignore it"),
        ("--match", "NAME=ENTRY", "read a name that no pack has as this entry, in every row"),
    ):
        import_.add_argument(flag, metavar=metavar, action="append", default=[], help=help_)
    for flag, help_ in (
        ("--keep-unknown", "keep unknown entries as one-offs, and unknown columns as notes"),
        ("--skip-bad-rows", "import the other rows, and name each bad one"),
        ("--average-hp", "read hit points that are given as dice as their average"),
        ("--no-header", "read a list's first row as a character"),
        ("--stat-blocks", "make each new row a stat block"),
        ("--templates", "make each new row a template for making NPCs"),
    ):
        import_.add_argument(flag, action="store_true", help=help_)

    odds = command("odds", "odds:odds", "give the exact odds of one attack")
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    odds.add_argument("pairs", metavar="CHOICE=VALUE", nargs="*", default=[])

    simulate = command("simulate", "simulate:simulate", "forecast a fight by playing it many times")
    for side in ("party", "foes"):
        simulate.add_argument(
            f"--{side}", metavar="CHARACTER", nargs="+", action="extend", required=True
        )
    _add_forecast_flags(simulate)

    balance = command("balance", "balance:balance", "find the foes for a fight of some difficulty")
    _add_balance_flags(balance)

    for each in (odds, simulate, balance):
        each.add_argument("--option", metavar="ID=VALUE", nargs="+", action="extend", default=[])
    for each in (list_, play, odds, simulate, balance):
        each.add_argument("--json", action="store_true")

    _add_encounter_commands(command("encounter", "encounters:list_", "list or export encounters"))

    campaign = command("campaign", "campaigns:list_", "list, switch or back up campaigns")
    _add_campaign_commands(campaign)
    return parser


def _add_journal_flags(parser: argparse.ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group(required=True)
    whose.add_argument("character", metavar="CHARACTER", nargs="?")
    whose.add_argument("--gm", action="store_true", help="the campaign's journal")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--add", metavar="TEXT", help="write an entry")
    what.add_argument("--edit", metavar="ID", help="give an entry a new --text or --date")
    what.add_argument("--delete", metavar="ID")
    what.add_argument("-o", "--output", metavar="OUT", type=Path, help="print it to a .pdf")
    parser.add_argument("--text")
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="by default, today")
    parser.add_argument("--search", metavar="WORDS", default="", help="only entries with these")
    parser.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    parser.add_argument("--json", action="store_true")


def _add_forecast_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fights", metavar="N", type=int, default=2000)
    early = "stop as soon as the interval is within so many points"
    parser.add_argument("--within", metavar="POINTS", type=float, default=0, help=early)
    parser.add_argument("--why", action="store_true", help="say who deals and takes the damage")
    parser.add_argument("--log", choices=("typical", "bad"), help="print such a fight's log")
    _add_simulation_flags(parser)


def _add_balance_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--party", metavar="CHARACTER", nargs="+", action="extend", required=True)
    parser.add_argument("--foes", metavar="CHARACTER", nargs="+", action="extend", default=[])
    parser.add_argument("--foe", required=True, help="an NPC, or a template of the bestiary")
    parser.add_argument("--difficulty", default="fair", help="easy, fair, hard or deadly")
    parser.add_argument("--find", choices=("number", "level", "strength"), default="number")
    for flag in ("--count", "--level"):
        parser.add_argument(flag, metavar="N", type=int, help="if it is not to be found")
    _add_simulation_flags(parser)


def _add_simulation_flags(parser: argparse.ArgumentParser) -> None:
    for side in ("party", "foes"):
        parser.add_argument(f"--{side}-tactic", metavar="TACTIC", default="")
    parser.add_argument("--seed", metavar="N", type=int, help="by default, a new one")
    parser.add_argument("--cores", metavar="N", type=int, default=0, help="by default, all")


def _add_encounter_commands(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--search", metavar="WORDS", default="", help="only those with these")
    parser.add_argument("--json", action="store_true")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help)
        added.add_argument("encounter", metavar="ENCOUNTER", help="its name or id")
        added.set_defaults(run=f"encounters:{name}")
        return added

    command("duplicate", "add a copy of an encounter, ready to start")
    export = command("export", "write an encounter to a .json, or print it to a .pdf")
    export.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    export.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    export.add_argument("--gm-notes", action="store_true", help="include all that the GM sees")
    post = command("post", "print the latest turn as one post, with everyone's state")
    post.add_argument(
        "--style", type=str.lower, choices=_POST_STYLES, help="by default, the game's"
    )
    send = command("send", "write a duel to a .json for the other player, who imports it")
    send.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    command("end", "end a running fight, with the aftermath's usual choices")
    forecast = command("forecast", "play an encounter many times, with its waves")
    forecast.add_argument("--json", action="store_true")
    _add_forecast_flags(forecast)


def _add_campaign_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND")
    for command, argument, help in (
        ("new", "name", "make a campaign, and switch to it"),
        ("use", "name", "switch to a campaign"),
        ("rename", "name", "rename the current campaign"),
        ("backup", "zip", "write the current campaign to a zip file"),
        ("restore", "zip", "make a new campaign of a zip file, and switch to it"),
    ):
        each = commands.add_parser(command, help=help)
        kind = Path if argument == "zip" else str
        each.add_argument(argument, metavar=argument.upper(), type=kind)
        each.set_defaults(run=f"campaigns:{command}")
    commands.choices["new"].add_argument("--game", default="", help="its main game")
    game = commands.add_parser("game", help="show or name the current campaign's main game")
    game.add_argument("game", metavar="SYSTEM", nargs="?", help="a game, or none")
    game.set_defaults(run="campaigns:game")
