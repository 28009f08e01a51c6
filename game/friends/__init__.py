"""Playing with friends: the lobby, who sits where, invites, leaving and the rematch."""
