"""The inspector, which shows the selected combatants and edits them in place."""
