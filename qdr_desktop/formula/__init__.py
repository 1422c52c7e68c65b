"""Quick Dice Roller's formula language: text → tree → roll or odds."""
