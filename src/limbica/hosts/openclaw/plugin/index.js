const REMEMBERED_SESSIONS = 500;
const GUARDED_TOOLS = ["exec", "edit", "write", "apply_patch"];

// What `limbica hook` needs to decide whether a turn is private.
function describe(ctx, config = {}) {
  const channel = config.channels?.[ctx.channel] ?? {};
  const account = { ...channel.dm, ...channel, ...channel.accounts?.[ctx.accountId] };
  const scopes = [config, ...(config.bindings ?? [])].map((one) => one.session?.groupScope);
  return {
    agent: ctx.agentId,
    workspace: ctx.workspaceDir,
    key: ctx.sessionKey,
    trigger: ctx.trigger,
    origin: ctx.inputProvenance?.kind,
    channel: ctx.channel,
    chat: ctx.chatId,
    sender: ctx.senderId,
    may_search: ctx.toolAuthority?.allows(`${INSTALL.server}__search_memories`) === true,
    rooms_share_main: scopes.includes("main"),
    owners: config.commands?.ownerAllowFrom,
    allowed: account.allowFrom,
    dm_policy: account.dmPolicy ?? account.policy,
  };
}

// OpenClaw loads a plugin several times in a process, and its hooks come from different copies.
const latestTurns = (globalThis[Symbol.for(`limbica.turns.${INSTALL.server}`)] ??= new Map());

export default {
  id: INSTALL.server,
  name: "Limbica",
  register(api) {
    api.on(
      "before_prompt_build",
      async (event, ctx) => {
        const turn = describe(ctx, api.config);
        const input = {
          session_id: ctx.sessionId,
          source: "startup",
          is_repeat: latestTurns.delete(ctx.sessionId),
          prompt: event.currentUserMessage ?? event.prompt,
          turn,
        };
        latestTurns.set(ctx.sessionId, turn);
        if (latestTurns.size > REMEMBERED_SESSIONS) {
          latestTurns.delete(latestTurns.keys().next().value);
        }
        const texts = [await runHook("session-start", input), await runHook("prompt", input)];
        const prependContext = texts.filter(Boolean).join("\n\n");
        return prependContext ? { prependContext } : undefined;
      },
      { requiresToolAuthority: true },
    );

    api.on("before_tool_call", async ({ toolName, params }, ctx) => {
      const turn = latestTurns.get(ctx.sessionId);
      if (turn && GUARDED_TOOLS.includes(toolName)) {
        const input = { session_id: ctx.sessionId, tool_name: toolName, tool_input: params, turn };
        const blockReason = await runHook("before-tool", input);
        return blockReason ? { block: true, blockReason } : undefined;
      }
      const tool = INSTALL.erasing.find((name) => toolName.endsWith(`${INSTALL.server}__${name}`));
      if (!tool) return undefined;
      const description = `${tool} ${JSON.stringify(params)}`.slice(0, 250);
      const allowedDecisions = ["allow-once", "deny"];
      return { requireApproval: { title: "Change or erase a memory", description, allowedDecisions } };
    });

    api.registerAgentToolResultMiddleware?.(
      async ({ args, result, isError }, ctx) => {
        const turn = latestTurns.get(ctx.sessionId);
        if (!turn || !(isError || result?.details?.exitCode)) return undefined;
        const content = result?.content ?? [];
        const text = await runHook("tool-failure", {
          session_id: ctx.sessionId,
          tool_input: { command: args?.command },
          error: content.map((block) => block.text ?? "").join("\n"),
          turn,
        });
        if (!text) return undefined;
        return { result: { ...result, content: [...content, { type: "text", text }] } };
      },
      { runtimes: ["openclaw", "codex"] },
    );

    api.on("agent_end", async (_, ctx) => {
      await runHook("stop", { session_id: ctx.sessionId, turn: describe(ctx, api.config) });
    });
  },
};
