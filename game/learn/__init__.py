"""A way in for a newcomer: the lessons, and the Quick game that they lead to."""
