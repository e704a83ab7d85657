"""The `export` command, which writes characters to a file."""

import sys
from argparse import Namespace as Arguments

from arpdesk.commands.words import characters_named
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.printing.layouts import USUAL_SECTIONS, WHOLE_SHEETS, check_count, sections_named
from arpdesk.storage import character_file, secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files


def export(campaign: Campaign, arguments: Arguments) -> None:
    """Write the chosen characters in the format that the output's suffix names."""
    output = arguments.output
    if arguments.as_kind:
        from arpdesk.commands.content_tables import export_table

        export_table(campaign, arguments)
        return
    if arguments.system or arguments.pack or arguments.totals or arguments.gains:
        raise Refusal("--system, --pack, --gains and --totals are for --as KIND.")
    if arguments.fillable and output.suffix.lower() != ".pdf":
        raise Refusal(f"{output.name}: --fillable needs a name that ends in .pdf.")
    if output.suffix.lower() != ".pdf" and (arguments.pages_only or arguments.sections is not None):
        raise Refusal("--sections and --pages-only are for a .pdf file.")
    if arguments.sections is not None and arguments.layout not in WHOLE_SHEETS:
        raise Refusal(f"--sections is for the layouts {' and '.join(WHOLE_SHEETS)}.")
    if arguments.blank:
        game = campaign.main_game if arguments.blank is True else campaign.game(arguments.blank)
        characters = [game.new("Blank", campaign.options(game))]
    elif arguments.all:
        if output.suffix.lower() == ".pdf":
            check_count(len(campaign.roster()))  # before they are all loaded
        characters = [campaign.character(row.id) for row in campaign.roster()]
    else:
        characters = [c for name in arguments.characters for c in characters_named(campaign, name)]
    if not characters:
        raise Refusal("The campaign has no characters to export.")
    characters = list(secret_tags.marked(campaign, characters))
    match output.suffix.lower():
        case ".pdf":
            _export_pdf(campaign, characters, arguments)
        case ".csv" | ".tsv" | ".xlsx" as suffix:
            from arpdesk.storage.spreadsheets.export import export as as_table

            files.write(output, as_table(campaign, characters, suffix, arguments.gm_notes))
        case ".json" if len(characters) == 1 and not arguments.blank:
            data = character_file.export(characters[0], gm_notes=arguments.gm_notes)
            files.write(output, data)
        case ".json":
            raise Refusal("A .json file holds one character. Name one, or export a .pdf or .csv.")
        case _:
            raise Refusal(f"{output.name}: the name must end in .json, .pdf, .csv or .xlsx.")
    print(f"Wrote {output}")


def _export_pdf(campaign: Campaign, characters: list[Character], arguments: Arguments) -> None:
    from arpdesk.printing.document import Document

    named = arguments.sections
    document = Document(
        characters,
        campaign.settings.name,
        arguments.paper,
        present_state=not arguments.no_wear,
        gm_notes=arguments.gm_notes,
        blank=bool(arguments.blank),
        layout=arguments.layout,
        fillable=arguments.fillable,
        sections=USUAL_SECTIONS if named is None else sections_named(named),
        pages_only=arguments.pages_only,
    )
    files.write(arguments.output, document.pdf())
    if warning := document.warning():
        print(warning, file=sys.stderr)
