"""Who is visiting: their session, devices, preferences and limits."""
