"""A group's page, which is also where its invite link and its code lead."""
