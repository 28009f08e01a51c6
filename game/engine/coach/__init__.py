"""Grades for a player’s choices. The site does the wording."""
