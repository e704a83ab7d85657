"""The widgets of play that no one page owns: action cards, odds and the log."""
