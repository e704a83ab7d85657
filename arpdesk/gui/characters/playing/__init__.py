"""The Play tab that any game can use, and the parts from which a game can make its own."""
