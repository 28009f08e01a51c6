"""Installing the site on a home screen, and what it shows without a network."""
