"""Django’s database backends, with bounds on how many wait and for how long."""
