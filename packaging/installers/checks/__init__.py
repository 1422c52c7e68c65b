"""What is asked of an installed copy, on any system."""
