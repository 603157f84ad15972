// Notes that wait for the user, and what there is to say of how a note came about.
import { useMind } from "../api.js";
import { count, counted } from "../format.js";
import { Kind, SourceLink, When } from "../parts/card.js";
import { ActionButton } from "../parts/dialog.js";
import { More, usePages } from "../parts/paging.js";
import { html } from "../ui.js";
import { Edit } from "./editing.js";

const PAGE = 5;
const AUTHORS = { model: "Summary by the distiller", agent: "Written by an agent" };

export function Proposals({ project }) {
  const { call } = useMind();
  const filters = { project, status: "proposed", limit: PAGE };
  const list = usePages("proposals", (cursor) => call("get_learned", { ...filters, cursor }));
  if (!list.data?.items.length) return null;
  return html`
    <section class="proposals" aria-labelledby="proposals">
      <h2 id="proposals">Proposed</h2>
      <p class="muted">These may be worth keeping. None is in a briefing until you keep it.</p>
      <ul class="panel notes">
        ${list.data.items.map((note) => html`<${Proposal} key=${note.id} note=${note} />`)}
      </ul>
      <${More} list=${list} />
    </section>
  `;
}

function Proposal({ note }) {
  const { times, source } = note.learned;
  const said = `Said ${count(times)} times in ${counted(note.sessions, "session", "sessions")}`;
  return html`
    <li>
      <header>
        <${Kind} ...${note} />
        <ul class="chips">
          <li class="project">${note.project ?? "everywhere"}</li>
          <li>${times > 1 ? said : "Said once"}</li>
        </ul>
        <${When} date=${note.date} />
      </header>
      <p class="words prose" dir="auto">${note.text}</p>
      <${Quote} note=${note} />
      <footer>
        <p><${SourceLink} source=${source} /></p>
        <div class="actions">
          <${Review} note=${note} choice="keep" label="Keep" />
          <${Edit} memory=${note} kind="quiet" />
          <${Review} note=${note} choice="drop" label="Drop" kind="quiet" />
        </div>
      </footer>
    </li>
  `;
}

function Review({ note, choice, ...button }) {
  const { call } = useMind();
  const act = () => call("review_notes", { [choice]: [note.id] });
  return html`<${ActionButton} act=${act} ...${button} />`;
}

export function Quote({ note: { text, learned } }) {
  if (!learned.quote || text.includes(learned.quote)) return null;
  return html`<p class="muted prose" dir="auto">You said: “${learned.quote}”</p>`;
}

export function Standing({ learned: { by, habit, until } }) {
  const hasEnded = until && new Date(until) < new Date();
  return html`
    ${habit && html`<li>Habit</li>`} ${AUTHORS[by] && html`<li>${AUTHORS[by]}</li>`}
    ${until && html`<li>${hasEnded ? "Ended" : "Until"} <${When} date=${until} /></li>`}
  `;
}

// A habit, or a rule that an agent wrote, is no order until the user makes it theirs.
export function Confirm({ note }) {
  const { kind, by, habit } = note.learned;
  const isOrder = kind === "rule" || kind === "preference";
  return html`
    ${(habit || (isOrder && by === "agent")) &&
    html`<${Review} note=${note} choice="keep" label="Make it my rule" kind="quiet" />`}
    ${habit && html`<${Review} note=${note} choice="drop" label="Drop" kind="quiet" />`}
  `;
}
