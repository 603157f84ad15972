"""Reaching a data folder's resident process. The process itself is `surfaces.resident`.

Every hook imports this package, so it imports little, and no other package.
"""
