const GUARDED_TOOLS = ["bash", "edit", "multiedit", "write", "apply_patch"];

export const Limbica = async ({ directory }) => {
  // The system prompt is built anew for each request, so a session's briefing is kept here.
  const briefings = new Map();
  // Its small model, which names sessions, is sent the system prompt and the first message too.
  const models = new Map();
  const reverted = new Set(); // Sessions that have lost messages, and the reminders in them.
  const run = (name, sessionID, input) =>
    runHook(name, { session_id: sessionID, cwd: directory, ...input });
  const briefing = (sessionID) => {
    if (!briefings.has(sessionID)) {
      briefings.set(sessionID, run("session-start", sessionID, { source: "startup" }));
    }
    return briefings.get(sessionID);
  };

  return {
    "experimental.chat.system.transform": async ({ sessionID, model }, output) => {
      if (models.get(sessionID) !== `${model?.providerID}/${model?.id}`) return;
      const text = await briefing(sessionID);
      if (text) output.system.push(text);
    },

    // A reminder is stored as ignored, and shown to the session's model alone.
    "experimental.chat.messages.transform": async (_, { messages }) => {
      const shown = (part) => (part.metadata?.limbica ? { ...part, ignored: false } : part);
      for (const [place, message] of messages.entries()) {
        if (message.parts.some((part) => part.metadata?.limbica)) {
          messages[place] = { ...message, parts: message.parts.map(shown) };
        }
      }
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      models.set(sessionID, `${message.model.providerID}/${message.model.modelID}`);
      if (reverted.delete(sessionID)) {
        briefings.set(sessionID, run("session-start", sessionID, { source: "clear" }));
      }
      await briefing(sessionID); // First, so that a reminder need not repeat it.
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.metadata?.limbica_typed ?? part.text).join("\n");
      const text = await run("prompt", sessionID, { prompt });
      if (!text) return;
      // Parts are ordered by id.
      const id = `${parts.at(-1).id}z`;
      const marks = { synthetic: true, ignored: true, metadata: { limbica: true } };
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, ...marks });
    },

    // A command's template is stored as if it had been typed. Only its arguments were.
    "command.execute.before": async ({ command, arguments: given }, { parts }) => {
      const texts = parts.filter((part) => part.type === "text" && !part.synthetic);
      for (const part of texts) {
        const typed = part === texts[0] ? `/${command} ${given ?? ""}`.trim() : "";
        part.metadata = { ...part.metadata, limbica_typed: typed };
      }
    },

    "tool.execute.before": async ({ sessionID, tool }, { args }) => {
      if (!GUARDED_TOOLS.includes(tool)) return;
      const reason = await run("before-tool", sessionID, { tool_name: tool, tool_input: args });
      if (reason) throw new Error(reason);
    },

    "tool.execute.after": async ({ sessionID, args }, output) => {
      if (!output?.metadata?.exit) return;
      const input = { tool_input: { command: args?.command }, error: output.output };
      const text = await run("tool-failure", sessionID, input);
      if (text) output.output += `\n\n${text}`;
    },

    event: async ({ event: { type, properties } }) => {
      const sessionID = properties?.sessionID;
      if (type === "session.idle") await run("stop", sessionID);
      if (type === "message.removed") reverted.add(sessionID);
      if (type === "session.compacted") {
        briefings.set(sessionID, run("session-start", sessionID, { source: "compact" }));
      }
    },
  };
};
