"""Each view parses a request, calls `services` and renders."""
