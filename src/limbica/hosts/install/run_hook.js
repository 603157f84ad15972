import { execFile } from "node:child_process";

// Runs `limbica hook NAME` and resolves to the text for the model. It never rejects.
function runHook(name, input) {
  if (!INSTALL.hooks.includes(name)) return Promise.resolve("");
  const [program, ...args] = INSTALL.command;
  return new Promise((resolve) => {
    const options = { timeout: 12_000, windowsHide: true };
    const child = execFile(program, [...args, name], options, (_, output) => {
      try {
        const said = JSON.parse(output).hookSpecificOutput;
        resolve(said.additionalContext ?? said.permissionDecisionReason);
      } catch {
        resolve("");
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(input));
  }).catch(() => "");
}
