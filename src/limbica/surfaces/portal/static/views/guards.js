// What a rule stops before it is run or edited, and changing that.
import { useMind } from "../api.js";
import { DialogButton, Field } from "../parts/dialog.js";
import { html } from "../ui.js";

const linesOf = (text) => text.split("\n").flatMap((line) => line.trim() || []);

export function Guards({ note: { id, learned } }) {
  const { call } = useMind();
  const guards = learned.guards ?? [];
  const mayGuard = ["rule", "preference"].includes(learned.kind) && learned.by !== "agent";
  if (!guards.length && (!mayGuard || learned.habit || learned.status !== "active")) return null;
  const texts = (kind) => guards.flatMap((one) => (one.kind === kind ? one.text : [])).join("\n");
  const save = ({ commands, paths }) =>
    call("set_guards", { id, commands: linesOf(commands), paths: linesOf(paths) });
  return html`
    <div class="guards muted">
      ${guards.length ? "Stops" : "Stops nothing"}
      ${guards.map(({ text }) => html`<code>${text}</code>`)}
      <${DialogButton}
        label="Change"
        name="Change what it stops"
        kind="link"
        verb="Save"
        heading="What this rule stops"
        submit=${save}
      >
        <${Field} label="Commands, one to a line" name="commands" rows="3" value=${texts("command")} />
        <${Field} label="Edits of these paths" name="paths" rows="3" value=${texts("path")} />
        <p class="muted">Each is stopped once in a session. With none, the rule is only told.</p>
      <//>
    </div>
  `;
}
