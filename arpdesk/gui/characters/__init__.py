"""The Characters page, and the parts from which each game makes its tabs."""
