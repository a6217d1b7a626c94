"""The checks: each reads blocks of prose and makes suggestions, knowing nothing of the source.

`sound`, `doubled`, `names` and `choice` are the checks, and `rules` lists their codes. `grammar`
and `roles` sift the engine's doubts, and `explanations` words them. The other modules are what
these know of English.
"""
