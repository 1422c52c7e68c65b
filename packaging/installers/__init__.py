"""Builds and verifies the installers: one folder for each system, and two for what they share."""
