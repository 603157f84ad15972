from limbica.operations.core.registry import all_operations


def test_only_intake_reaches_private_projects_from_anywhere():
    unscoped = {name: one for name, one in all_operations().items() if one.all_projects}
    assert set(unscoped) == {
        "check_stored_secrets",
        "count_messages",
        "get_distiller_backlog",
        "get_distiller_places",
        "get_distiller_status",
        "get_new_commits",
        "get_released",
        "get_uncounted",
        "get_watermarks",
        "import_commits",
        "import_exported",
        "import_memories",
        "prepare_distillation",
        "preview_feelings",
        "record_distiller_failure",
        "reserve_judgements",
        "save_distilled",
        "sync_host_notes",
    }
    assert {one.offer for one in unscoped.values()} == {"internal"}
