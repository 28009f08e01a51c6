"""Playing with friends: the invite, the lobby, seat links and the rematch."""
