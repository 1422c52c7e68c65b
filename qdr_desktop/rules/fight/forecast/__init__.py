"""The forecast: a fight played to its end many times, by the engine and by tactics of our own."""
