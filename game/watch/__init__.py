"""Watching a group's table and scores, with no hand."""
