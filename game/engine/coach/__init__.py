"""Grades for a player’s choices, and the facts behind a reason. The site does the wording."""
