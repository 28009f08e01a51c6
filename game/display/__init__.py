"""Turning engine values into what templates show. Nothing here reads or writes the database."""
