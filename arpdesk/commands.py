"""The commands of the command line."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from arpdesk import __version__, systems
from arpdesk.core import statblock
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.fields import with_fields, with_options
from arpdesk.core.sheet import as_json
from arpdesk.core.text import fold, percent
from arpdesk.storage import character_file, files, importing
from arpdesk.storage.campaign import Campaign

Arguments = argparse.Namespace


def run(words: Sequence[str]) -> None:
    arguments = _parse(words)
    campaign = Campaign()
    for fault in campaign.faults:
        print(f"Left out: {fault.message}", file=sys.stderr)
    arguments.run(campaign, arguments)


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
    new.set_defaults(run=_new)

    list_ = commands.add_parser("list", help="list the campaign's characters")
    list_.add_argument("--json", action="store_true")
    list_.set_defaults(run=_list)

    show = commands.add_parser("show", help="show a sheet, with the sources of its numbers")
    show.add_argument("character", metavar="CHARACTER")
    style = show.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true")
    style.add_argument("--markdown", action="store_true")
    show.set_defaults(run=_show)

    export = commands.add_parser("export", help="write characters to a .json or .pdf file")
    which = export.add_mutually_exclusive_group(required=True)
    which.add_argument("characters", metavar="CHARACTER", nargs="*", default=[])
    which.add_argument("--all", action="store_true")
    which.add_argument("--blank", metavar="SYSTEM", help="a sheet to fill in by hand")
    export.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    export.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    export.add_argument("--no-wear", action="store_true", help="leave the PDF's boxes empty")
    export.add_argument("--gm-notes", action="store_true", help="include the GM's notes")
    export.set_defaults(run=_export)

    import_ = commands.add_parser("import", help="add characters from .json or .pdf files")
    import_.add_argument("files", metavar="FILE", type=Path, nargs="+")
    import_.add_argument("--system", help="refuse characters of any other game")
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
    import_.set_defaults(run=_import)

    odds = commands.add_parser("odds", help="give the exact odds of one attack")
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    odds.add_argument("pairs", metavar="CHOICE=VALUE", nargs="*", default=[])
    odds.add_argument("--option", metavar="ID=VALUE", nargs="+", action="extend", default=[])
    odds.add_argument("--json", action="store_true")
    odds.set_defaults(run=_odds)
    return parser


def _pairs(words: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise Refusal(f"“{word}” is not NAME=VALUE. Put quotes round a value with spaces.")
        if fold(name) in map(fold, pairs):
            raise Refusal(f"“{name}” is given twice. Separate a list's items with commas.")
        pairs[name] = value
    return pairs


def _characters(campaign: Campaign, name: str) -> list[Character]:
    in_campaign = any(name in (row.id, row.name) for row in campaign.roster())
    if not in_campaign and files.is_file(Path(name)):
        return character_file.read(Path(name))
    return [campaign.find(name)]


def _character(campaign: Campaign, name: str) -> Character:
    found = _characters(campaign, name)
    if len(found) > 1:
        raise Refusal(f"{name} holds {len(found)} characters. Import it, then name one.")
    return found[0]


def _new(campaign: Campaign, arguments: Arguments) -> None:
    game = campaign.game(arguments.system)
    blank = game.new(arguments.name, campaign.options(game))
    character = with_fields(game, blank, _pairs(arguments.pairs))
    if taken := campaign.get(character.id):
        raise Refusal(f"The id “{character.id}” is already {taken.name}'s.")
    campaign.add(f"add {character.name}", [character])
    campaign.save()
    sheet = game.sheet(character)
    print(f"Added {character.name}, {sheet.summary} (id {character.id})")
    for problem in sheet.problems:
        print(f"  {problem.text}")


def _list(campaign: Campaign, arguments: Arguments) -> None:
    columns = ("id", "name", "system", "kind", "summary", "life")
    rows = [{column: getattr(row, column) for column in columns} for row in campaign.roster()]
    if arguments.json:
        print(json.dumps(rows, indent=1))
        return
    widths = {column: max((len(row[column]) for row in rows), default=0) for column in columns}
    for row in rows:
        print("  ".join(row[column].ljust(min(40, widths[column])) for column in columns).rstrip())


def _show(campaign: Campaign, arguments: Arguments) -> None:
    character = _character(campaign, arguments.character)
    sheet = systems.sheet_of(character)
    if arguments.json:
        about = character.model_dump(include={"id", "kind", "player", "tags", "notes"})
        print(json.dumps(as_json(sheet) | about, indent=1))
    elif arguments.markdown:
        print(statblock.markdown(sheet), end="")
    else:
        problems = "".join(f"  {problem.text}\n" for problem in sheet.problems)
        print(statblock.plain_text(sheet, sources=True), end="")
        print(f"\nProblems\n{problems}" if problems else "", end="")


def _export(campaign: Campaign, arguments: Arguments) -> None:
    if arguments.blank:
        game = campaign.game(arguments.blank)
        characters = [game.new("Blank", campaign.options(game))]
    elif arguments.all:
        characters = [campaign.character(row.id) for row in campaign.roster()]
    else:
        characters = [c for name in arguments.characters for c in _characters(campaign, name)]
    if not characters:
        raise Refusal("The campaign has no characters to export.")
    match arguments.output.suffix.lower():
        case ".pdf":
            _export_pdf(campaign, characters, arguments)
        case ".json" if len(characters) == 1 and not arguments.blank:
            data = character_file.export(characters[0], gm_notes=arguments.gm_notes)
            files.write(arguments.output, data)
        case ".json":
            raise Refusal("A .json file holds one character. Name one, or export a .pdf.")
        case _:
            raise Refusal(f"{arguments.output.name}: the name must end in .json or .pdf.")
    print(f"Wrote {arguments.output}")


def _export_pdf(campaign: Campaign, characters: list[Character], arguments: Arguments) -> None:
    from arpdesk.printing.document import Document

    document = Document(
        characters,
        campaign.settings.name,
        arguments.paper,
        wear=not arguments.no_wear,
        gm_notes=arguments.gm_notes,
        blank=bool(arguments.blank),
    )
    files.write(arguments.output, document.pdf())
    if warning := document.warning():
        print(warning, file=sys.stderr)


def _import(campaign: Campaign, arguments: Arguments) -> None:
    characters = character_file.read_all(arguments.files)
    for character in characters:
        if arguments.system and character.system != systems.system(arguments.system).id:
            raise Refusal(f"{character.name} is for {character.system}, not {arguments.system}.")
    arrivals = importing.plan(campaign, characters)
    for arrival in arrivals:
        arrival.take = "copy" if arguments.keep_both else arguments.take
    results = importing.carry_out(campaign, arrivals)
    campaign.save()
    for arrival, result in zip(arrivals, results, strict=True):
        updated = arrival.existing and arrival.take != "copy"
        print(f"{'Updated' if updated else 'Added'} {result.name} (id {result.id})")
        for change in (*arrival.option_changes, *(arrival.changes if updated else ())):
            print(f"  {change}")


def _odds(campaign: Campaign, arguments: Arguments) -> None:
    attacker, target = (
        _character(campaign, name) for name in (arguments.attacker, arguments.target)
    )
    if attacker.system != target.system:
        raise Refusal(f"{attacker.name} and {target.name} are of different games.")
    options = with_options(attacker.options, _pairs(arguments.option))
    odds = (
        systems.system(attacker.system)
        .combat()
        .odds(attacker, target, _pairs(arguments.pairs), options)
    )
    if arguments.json:
        loss = {str(lost): str(chance) for lost, chance in odds.loss.items()}
        print(json.dumps({"hit": str(odds.hit), "loss": loss}))
        return
    print(f"{attacker.name} hits {target.name}: {percent(odds.hit)} ({odds.hit})")
    for lost, chance in odds.loss.items():
        print(f"  loses {lost}: {percent(chance)} ({chance})")
