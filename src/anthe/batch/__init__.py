"""`fix` over a corpus, on a Dask cluster.

This process reads the input and writes the parts. Workers see only text, so they need no shared
file system.
"""
