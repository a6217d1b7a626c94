"""Finding, reading and replacing the user's files."""
