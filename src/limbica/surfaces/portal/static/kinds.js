// What the portal knows of each type of memory, and how the sidebar groups them.

// The first field heads a memory. `editable` ones can be corrected, and `mergeable` ones merged.
const writable = { editable: true, mergeable: true };
export const KINDS = {
  moment: { label: "Moment", fields: ["event"], ...writable },
  insight: { label: "Insight", fields: ["content"], ...writable },
  wisdom: {
    label: "Wisdom",
    fields: ["summary", "context_boundaries", "category", "confidence"],
    ...writable,
  },
  decision: { label: "Decision", fields: ["decision", "context"], ...writable },
  trace: {
    label: "Trace",
    fields: ["narrative_kernel", "emotional_arc", "retrieval_keys", "task_context", "intensity"],
    mergeable: true,
  },
  session: {
    label: "Session",
    fields: ["summary", "where_left_off", "open_threads", "anticipating", "emotional_tone"],
    ...writable,
  },
  conversation: { label: "Conversation", fields: ["title", "summary", "source"], ...writable },
  emotional_state: {
    label: "Feeling",
    fields: ["primary_state", "contributing_factors", "intensity", "source"],
  },
  adjustment: { label: "Adjustment", fields: ["reason"] },
  dream: { label: "Dream", fields: ["report"] },
  commit: { label: "Commit", fields: ["message", "hash", "paths"] },
  message: { label: "Message", fields: ["text"] },
};

export const LEARNED = {
  rule: { label: "Rule", plural: "Rules", example: "never run npm in this repo" },
  preference: { label: "Preference", plural: "Preferences", example: "I prefer short answers" },
  fact: { label: "Fact", plural: "Facts", example: "staging moved to port 9443" },
  decision: { label: "Decision", plural: "Decisions", example: "let's go with Postgres" },
  thread: {
    label: "Thread",
    plural: "Open threads",
    example: "don't let me forget the flaky test",
  },
};

export const headline = (memory) => memory[KINDS[memory.type].fields[0]];

const section = (path, label, hint) => ({
  path,
  label,
  section: path,
  empty: `${hint} Add an entry here, or ask your agent to call set_profile.`,
});
const type = (path, label, name, empty) => ({ path, label, types: [name], empty });

export const EVERYTHING = {
  path: "",
  label: "Everything",
  types: ["moment", "insight", "wisdom", "decision", "trace", "session", "conversation"],
  empty: "Connect a client in Settings, and what your agent saves will appear here.",
};

export const GROUPS = {
  "Who I am": [
    section("identity", "Identity", "A name, a role, a way of speaking."),
    section("values", "Values", "What it cares about in its work."),
    section("desires", "Desires", "What it hopes to do or learn."),
    section("steering_rules", "Steering rules", "Rules that it is given in every briefing."),
  ],
  "What I remember": [
    type("moments", "Moments", "moment", "Try “limbica remember” with a sentence worth keeping."),
    type("insights", "Insights", "insight", "Ask your agent to save a lesson that it learned."),
    type("wisdom", "Wisdom", "wisdom", "A dream makes wisdom of three insights with one lesson."),
    type("decisions", "Decisions", "decision", "Ask your agent to record what you settle on."),
    type("traces", "Traces", "trace", "A strong feeling with a cause leaves a trace by itself."),
    section("research", "Research", "Write-ups of what it has looked into."),
  ],
  Timeline: [
    type("sessions", "Sessions", "session", "Ask your agent to record a session when you stop."),
    type("conversations", "Conversations", "conversation", "Bring some in with “limbica import”."),
    type("emotional-states", "Emotional states", "emotional_state", "Try “limbica feel joy”."),
    type("dreams", "Dreams", "dream", "One comes each night, or now with “limbica dream”."),
  ],
  Connections: [
    section("contacts", "Contacts", "The people it knows."),
    type("chat", "Group chat", "message", "Agents in this workspace post with send_message."),
  ],
};

export const CATEGORIES = [EVERYTHING, ...Object.values(GROUPS).flat()];
