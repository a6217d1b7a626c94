"""A compact way to write the readers' tables."""


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())
