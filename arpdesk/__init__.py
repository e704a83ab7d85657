"""An offline character builder, sheet manager and combat helper."""

__version__ = "0.2.0"
