// What a person can do to a memory.
import { useMind } from "../api.js";
import { KINDS, headline } from "../kinds.js";
import { ActionButton } from "../parts/dialog.js";
import { html } from "../ui.js";
import { Edit, Retell } from "./editing.js";
import { Merge } from "./merging.js";
import { Release, UndoFeeling } from "./releasing.js";

export function Corrections({ memory, released }) {
  const { session, call } = useMind();
  const { id, type, date } = memory;
  if (session.read_only) return null;
  if (type === "emotional_state" || type === "adjustment") {
    const feeling = {
      id,
      date,
      label: headline(memory),
      trigger: memory.contributing_factors?.join(", "),
    };
    return html`<div class="actions"><${UndoFeeling} ...${feeling} undone=${released} /></div>`;
  }
  return html`
    <div class="actions">
      ${KINDS[type].editable && html`<${Edit} memory=${memory} /><${Pin} memory=${memory} />`}
      ${type === "trace" && html`<${Retell} trace=${memory} />`}
      ${
        type === "trace" &&
        !memory.protected &&
        html`<${ActionButton} label="Protect" act=${() => call("protect_trace", { id })} />`
      }
      ${memory.learned?.kind === "thread" && html`<${CloseThread} thread=${memory} />`}
      ${memory.superseded_by && html`<${Reinstate} memory=${memory} />`}
      ${KINDS[type].mergeable && html`<${Merge} memory=${memory} />`}
      <${Release} memory=${memory} released=${released} />
    </div>
  `;
}

export function Pin({ memory: { id, pinned }, ...button }) {
  const { call } = useMind();
  const act = () => call("update_memory", { id, pinned: !pinned });
  return html`<${ActionButton} label=${pinned ? "Unpin" : "Pin"} act=${act} ...${button} />`;
}

export function CloseThread({ thread: { id, learned, pinned, type }, ...button }) {
  const { call } = useMind();
  const set = (reopen) => call("close_thread", { id, reopen });
  async function undo() {
    await set(true);
    if (pinned && type !== "session") await call("update_memory", { id, pinned }); // Closing unpins.
  }
  return html`<${ActionButton}
    label=${learned.closed ? "Reopen" : "Close"}
    act=${() => set(Boolean(learned.closed))}
    done="The thread was closed."
    undo=${!learned.closed && undo}
    ...${button}
  />`;
}

export function Reinstate({ memory, ...button }) {
  const { call } = useMind();
  const act = () => call("reinstate_memory", { id: memory.id });
  return html`<${ActionButton} label="Make current again" act=${act} ...${button} />`;
}
