"""What several features show or parse. Nothing here writes to the database."""
