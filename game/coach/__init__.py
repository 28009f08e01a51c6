"""Hints, reviews, practice, the match report and shared replays."""
