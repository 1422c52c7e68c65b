"""The ballistic shot of Harmonies / Arpeggios, by Fabien Niñoles."""
