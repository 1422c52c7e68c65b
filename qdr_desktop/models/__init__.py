"""QObjects that hold state and offer actions. They use no widget."""
