"""Looking after a store: tokens, entities, provider keys and backups.

None of this is in the registry, as it is about the store or a workspace, not inside one mind.
"""
