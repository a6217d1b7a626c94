"""The checks: each reads blocks of prose and makes suggestions, knowing nothing of the source."""
