"""The NSIS installer and the portable archive, on Windows or under Wine."""
