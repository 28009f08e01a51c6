"""A player's past matches, and the devices that share them."""
