"""The dice of an action: its rolls, its result, their odds and their words."""
