"""One call of every promised operation, and of every command that prints JSON."""

import base64
import io
import json

from PIL import Image

from tests.support.users import User

_DIGEST = "ab" * 16
_DATE = "2026-03-01T09:00:00Z"


def operation_results(agent):
    """Pairs of an operation's name and a result of it, from an entity that starts empty."""
    results = []

    def call(name, /, **arguments):
        results.append((name, agent.call(name, arguments)))
        return results[-1][1]

    for visit in (_notes, _mood, _traces, _intake, _reads, _releases):
        visit(call)
    return results


def _notes(call):
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    labels = {"project": "billing", "person": "Linh"}
    old = call("add_moment", event="The API is on port 8080.", tags=["ops"], **labels)
    new = call("add_moment", event="The API moved to port 9443.", supersedes=old["id"], **labels)
    twin = call("add_moment", event="The API has moved to port 9443.")
    insight = call("add_insight", content="Small pull requests get reviewed sooner.", **labels)
    decision = call("add_decision", decision="Use three tiers.", context="Pricing.", **labels)
    call("record_session", summary="Planned it.", where_left_off="Notes.", open_threads=["notes"])
    talk = call("archive_conversation", title="Standup", content="Sam: the heron nests\nAda: ok")
    shot = call(
        "store_screenshot", image=base64.b64encode(picture.getvalue()).decode(), description="Teal."
    )
    wisdom = call("add_wisdom", summary="Measure before tuning.", context_boundaries="Speed work.")
    call("record_wisdom_outcome", id=wisdom["id"], helped=True)
    call("update_memory", id=new["id"], tags=["ops"])
    call("update_moment", id=new["id"], event="The API moved to port 9443 today.")
    call("update_insight", id=insight["id"], content="Small pull requests get reviewed soon.")
    call("update_decision", id=decision["id"], context="The pricing call.")
    call("tag_memories", ids=[twin["id"]], project="billing")
    call("merge_memories", keep_id=new["id"], duplicate_id=twin["id"])
    call("get_image", id=shot["id"])
    call("get_conversation", id=talk["id"], max_chars=10)
    for memory in (old, new, insight, decision, talk, wisdom):
        call("get_memory", id=memory["id"])
    for text in ("Reviews with care.", "Reviews with care and speed."):
        call("set_profile", section="contacts", name="Linh", text=text)
    call("send_message", text="Hello, all.")
    call("set_timezone", timezone="UTC")


def _mood(call):
    call("record_emotional_state", primary_state="joy", intensity=8, contributing_factors=["won"])
    call("record_emotional_state", primary_state="zorbled", intensity=2)
    call("feel", label="warmth", trigger="a kind word", person="Linh")
    call("adjust_mood", add={"energy": 0.1})
    call("revise_mood", dimensions={"trust": 0.6})
    call("top_up_decay")
    line = {"label": "calm", "intensity": 0.5, "trigger": "tea", "timestamp": _DATE}
    call("adopt_feelings", lines=[line])
    call("match_feelings", lines=[line])
    call("get_mood")
    call("get_mood_view", after=0)
    call("get_mood_history", events=5)
    call("get_emotional_trend")
    call("recall_feeling", feeling="joy")


def _traces(call):
    story = "The night the database went down and we restored it."
    trace = call("capture_inner_state", narrative_kernel="A night.", emotional_arc="relief")
    call("reconsolidate_trace", id=trace["id"], narrative_kernel=story)
    call("protect_trace", id=trace["id"])
    call("embed_pending", seconds=60)
    call("check_resonance", cue=story)
    call("ecphoric_recall", cue=story)
    call("get_memory", id=call("dream")["id"])


def _intake(call):
    talk = {"origin": _DIGEST, "date": _DATE, "title": "Thanks", "source": "text"}
    note = {"origin": "cd" * 16, "date": _DATE, "text": "Oat milk.", "tags": ["note"]}
    said = {"key": "ef" * 16, "role": "user", "text": "thank you so much", "date": _DATE}
    call("import_memories", conversations=[talk | {"messages": [said]}], notes=[note])
    thanks = {"message": _DIGEST, "conversation": _DIGEST, "family": "connection", "strength": 1}
    thanks |= {"trigger": "thank you so much", "date": _DATE, "person": "user", "source": "text"}
    call("count_messages", messages=[_DIGEST], expressions=[thanks])


def _reads(call):
    for query in ("the heron", "which port is the API on?"):
        call("search_memories", query=query, include_superseded=True)
    call("get_relevant_wisdom", situation="tuning for speed")
    for kind in ("moments", "insights", "decisions", "sessions", "conversations", "wisdom"):
        call(f"get_{kind}")
    call("get_moments", limit=1)
    for kind in ("emotional_state", "adjustment", "trace", "dream", "message"):
        call("list_memories", type=kind)
    call("browse_memories", types=["moment"], query="port")
    for name in ("startup", "profile", "messages", "changes", "overview", "map"):
        call(f"get_{name}")
    call("check_health")
    call("rebuild_derived")


def _releases(call):
    call("release_moment", id=call("add_moment", event="Forget this.")["id"])
    call("release_insight", id=call("add_insight", content="Forget this.")["id"])
    call("release_decision", id=call("add_decision", decision="Forget this.")["id"])
    call("release_memory", id=call("add_moment", event="Forget that.")["id"])
    call("undo_emotion", id=call("feel", label="worry")["id"])
    call("set_profile", section="contacts", name="Linh")


def command_results(scratch):
    """Pairs of a command and what it prints with --json, for a new user."""
    user, results = User(scratch / "user", scratch / "commands"), []

    def run(command, *arguments, entity="agent", **options):
        words = ["--entity", entity, *command.split(), *arguments, "--json"]
        results.append((command, json.loads(user.limbica(*words, **options).stdout)))
        return results[-1][1]

    chat = user.write("chat.txt", "User: Thank you so much, I love it!\nAssistant: Gladly.\n")
    run("remember", "The API moved to port 9443.")
    run("search", "port")
    run("feel", "joy", "--intensity", "0.9", "--trigger", "the launch went well")
    run("recall", "the launch went well")
    for command in ("startup", "dream", "mood", "capture", "doctor", "entity list"):
        run(command)
    run("import", chat)
    run("encode", chat)
    run("detect", input="Thank you so much, I love it!\n")
    run("backup", "copy.zip")
    run("restore", "copy.zip", entity="other/copy")
    token = run("token create", "--name", "laptop")
    run("token list")
    run("token revoke", token["id"])
    run("workspace list")
    run("remember", "Hello.", entity="spare")
    run("entity delete", "spare", "--yes")
    run("workspace delete", "other", "--yes")
    return results
