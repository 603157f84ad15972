"""An entity with something of everything, and all that can be read of one."""

import base64
import io

from PIL import Image

from limbica.domain.records import KINDS


def live_a_little(agent):
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    old = agent.add_moment("The API is on port 8080.", tags="ops, API", date="2026-01-05")
    agent.add_moment("The API moved to port 9443.", supersedes=old["id"], project="billing")
    agent.add_moment("Rain in Đà Nẵng 🌧\r\nand a line\u2028break", person="Linh")
    agent.store_screenshot(base64.b64encode(picture.getvalue()).decode(), "The teal dashboard.")
    agent.add_insight("Small pull requests get reviewed sooner.")
    agent.add_insight("Small pull requests are reviewed much sooner than big ones.")
    agent.add_decision("Use three tiers.", context="The pricing call.")
    agent.record_session("Planned the launch.", open_threads=["write the notes"])
    agent.archive_conversation("Standup", "Sam: the heron nests in May\nAda: noted")
    agent.add_wisdom("Measure before tuning.")
    agent.record_emotional_state("joy", 8, ["the launch"], person="Linh", date="2026-03-01")
    trace = agent.call("capture_inner_state", narrative_kernel="The night of the outage.")
    agent.call("reconsolidate_trace", id=trace["id"], narrative_kernel="The night we fixed it.")
    for text in ("I am careful.", "I am careful and quick."):
        agent.call("set_profile", section="identity", name="me", text=text)
    agent.release_moment(agent.add_moment("Forget this.")["id"])
    agent.call("dream")


def readings(agent):
    lists = {kind: agent.list_memories(kind, limit=100)["items"] for kind in KINDS}
    return {
        **lists,
        "contents": [agent.get_conversation(one["id"]) for one in lists["conversation"]],
        "images": [agent.get_image(one["id"]) for one in lists["moment"] if "image" in one],
        "mood": agent.get_mood(),
        "profile": agent.call("get_profile"),
        "startup": agent.get_startup()["text"],
        "search": agent.call("search_memories", query="which port is the API on, and the heron?"),
    }
