"""The Daily deal: one short match a day, the same for everyone."""
