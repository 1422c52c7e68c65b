"""QDR Desktop: a dice roller with exact odds."""

__version__ = "3.0.0"
APP_NAME = "QDR Desktop"
