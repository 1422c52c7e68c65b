"""The model of each tab."""
