from limbica.operations.core.registry import all_operations


def test_only_intake_reaches_private_projects_from_anywhere():
    unscoped = {name: one for name, one in all_operations().items() if one.all_projects}
    assert set(unscoped) == {
        "check_stored_secrets",
        "count_messages",
        "get_released",
        "get_uncounted",
        "get_watermarks",
        "import_exported",
        "import_memories",
        "preview_feelings",
        "reserve_judgements",
    }
    assert {one.offer for one in unscoped.values()} == {"internal"}
