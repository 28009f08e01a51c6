"""The compiled machinery behind the computer players. docs/expert.md explains it."""
