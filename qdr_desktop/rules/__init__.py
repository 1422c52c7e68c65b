"""The games. Each has frozen inputs, a roller and its odds, side by side."""
