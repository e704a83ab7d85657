"""What the window calls the layouts of a print job."""

from arpdesk.printing.layouts import Layout

# The name and the description of each layout.
LAYOUT_WORDS: dict[Layout, tuple[str, str]] = {
    "sheets": ("Sheets", "A full sheet for each character."),
    "phone": ("Phone", "One narrow column, in large type."),
    "npc-cards": ("NPC cards", "Ready to run, several to a page."),
    "ability-cards": ("Ability cards", "A card for each ability, to cut out."),
    "party": ("Party summary", "Everyone at a glance, on one page."),
}
