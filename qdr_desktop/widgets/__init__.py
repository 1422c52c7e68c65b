"""Layout and painting: no rules arithmetic, no files, no dice."""
