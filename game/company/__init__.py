"""Reactions, stock phrases and nudges."""
