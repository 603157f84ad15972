import subprocess
import sys

from pydantic import TypeAdapter

from limbica.operations.core.registry import all_operations, find_operation
from tests.release import tour
from tests.support.sessions import said


def _newer_results(agent):
    """Calls of the operations that the tour of the released ones lacks."""
    talk = said(agent, "Never run npm in this repo. Don't let me forget the flaky test.", "Noted.")
    calls = {
        "get_reminders": {"prompt": "run npm install", "project": "shop", "session": "s"},
        "get_learned": {},
        "get_activity": {},
        "close_thread": {"id": agent.get_learned("thread")["items"][0]["id"]},
        "learn_pending": {},
        "update_message": {"id": talk, "message": 2, "text": "I will not."},
        "get_changes": {},
        "get_timezone": {},
        "get_contradictions": {},
        "get_links": {"id": agent.add_moment("A heron.")["id"]},
        "locate_memories": {"types": ["moment"], "query": "heron"},
        "get_stats": {},
        "list_latest": {},
        "export_memories": {},
        "export_keys": {},
        "import_exported": {},
    }
    return [(name, agent.call(name, arguments)) for name, arguments in calls.items()]


def test_every_result_is_what_its_type_says(agent):
    for name, result in tour.operation_results(agent) + _newer_results(agent):
        adapter = TypeAdapter(find_operation(name).result_type)
        # Validation drops a key that the type lacks, so the comparison finds that too.
        assert adapter.validate_python(result, strict=True) == result, name


def test_every_operation_names_its_result():
    for name, operation in all_operations().items():
        schema = TypeAdapter(operation.result_type).json_schema()
        assert schema.keys() & {"properties", "anyOf"}, name


def test_operations_load_without_the_types():
    """Import them under TYPE_CHECKING: every command would pay for building the classes."""
    script = (
        "import sys, limbica.runtime.app\n"
        "from limbica.operations.core.registry import all_operations\n"
        "all_operations()\n"
        "print(sorted({'limbica.types', 'pydantic'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_openapi_describes_each_result(site):
    document = site.client_for().get("/openapi.json").json()
    [route] = [one["post"] for path, one in document["paths"].items() if path.endswith("/get_mood")]
    reference = route["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
    mood = document["components"]["schemas"][reference.rpartition("/")[2]]
    assert {"dimensions", "why", "people"} <= set(mood["required"])
