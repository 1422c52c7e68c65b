"""The Formula tab."""
