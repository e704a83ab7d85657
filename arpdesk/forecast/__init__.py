"""Forecasts: a fight played thousands of times, with tactics answering its questions."""
