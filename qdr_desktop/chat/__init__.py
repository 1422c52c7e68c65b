"""Sends rolls to a Discord or Slack channel. Only `transport` uses the network."""
