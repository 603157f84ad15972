// What was learned from the user's own words, and the contradictions that wait to be settled.
import { useMind, useOperation } from "../api.js";
import { count, counted } from "../format.js";
import { LEARNED } from "../kinds.js";
import { Kind, SourceLink, When } from "../parts/card.js";
import { ActionButton } from "../parts/dialog.js";
import { More, usePages } from "../parts/paging.js";
import { Empty, Loaded } from "../parts/states.js";
import { Whole } from "../parts/whole.js";
import { changeQuery, withQuery } from "../router.js";
import { html } from "../ui.js";
import { ProjectChoice } from "./cards.js";
import { CloseThread, Pin, Reinstate } from "./corrections.js";
import { Edit, Move } from "./editing.js";
import { Confirm, Proposals, Quote, Standing } from "./proposals.js";
import { Guards } from "./guards.js";
import { Release } from "./releasing.js";

const PAGE = 30;
const PAIRS_SHOWN = 3;

export function Learned({ query }) {
  const { base } = useMind();
  const kind = Object.hasOwn(LEARNED, query.kind ?? "") ? query.kind : undefined;
  const tab = (name, label) => html`
    <a
      href=${withQuery(`${base}/learned`, { ...query, kind: name })}
      aria-current=${name === kind && "page"}
      >${label}</a
    >
  `;
  return html`
    <main tabindex="-1" class="column">
      <div class="intro">
        <h1>What it learned</h1>
        <p class="muted">From your own words. A pinned note is in every briefing of its project.</p>
      </div>
      <${Contradictions} />
      <${Proposals} key=${query.project} project=${query.project} />
      <nav class="segments wrapping" aria-label="Kinds">
        ${tab(undefined, "All")}
        ${Object.entries(LEARNED).map(([name, { plural }]) => tab(name, plural))}
      </nav>
      <div class="filters">
        <${ProjectChoice} query=${query} />
        <label class="check">
          <input
            type="checkbox"
            checked=${Boolean(query.past)}
            onChange=${({ target }) => changeQuery({ past: target.checked && "1" })}
          />
          Show replaced and closed
        </label>
      </div>
      <${Notes}
        key=${JSON.stringify(query)}
        kind=${kind}
        project=${query.project}
        past=${Boolean(query.past)}
      />
    </main>
  `;
}

function Notes({ kind, project, past }) {
  const { call } = useMind();
  const filters = { kind, project, include_superseded: past, limit: PAGE };
  const list = usePages("notes", (cursor) => call("get_learned", { ...filters, cursor }));
  return html`
    <${Loaded} from=${list}>
      ${({ items, next_cursor }) =>
        items.length || next_cursor
          ? html`
              <ul class="panel notes">
                ${items.map((note) => html`<${Note} key=${note.id} note=${note} />`)}
              </ul>
              <${More} list=${list} />
            `
          : html`<${Empty} heading=${kind || project ? "None of these" : "Nothing learned yet"}>
              Notes are learned from sessions that are captured or imported. Try saying
              “${LEARNED[kind ?? "rule"].example}” in a connected client.
            <//>`}
    <//>
  `;
}

function Note({ note }) {
  const { base } = useMind();
  const { learned } = note;
  const [id, placeInSession] = note.id.split("#");
  const small = { memory: note, kind: "quiet" };
  return html`
    <li class=${note.superseded_by || learned.closed ? "past" : ""}>
      <header>
        <${Kind} ...${note} />
        <ul class="chips">
          <li class="project">${note.project ?? "everywhere"}</li>
          ${note.pinned && html`<li class="up">Pinned</li>`}
          <${Standing} learned=${learned} />
          ${learned.closed && html`<li>Closed</li>`}
          ${note.superseded_by && html`<li class="warning">Replaced</li>`}
          ${learned.times > 1 && html`<li>Said ${count(learned.times)} times</li>`}
        </ul>
        <${When} date=${note.date} />
      </header>
      <p class="words prose" dir="auto"><a href="${base}/memory/${id}">${note.text}</a></p>
      <${Quote} note=${note} />
      ${note.context && html`<p class="muted prose" dir="auto">${note.context}</p>`}
      ${!note.superseded_by && html`<${Guards} note=${note} />`}
      <footer>
        <p>
          <${SourceLink} source=${learned.source} />
          ${note.superseded_by && html` · <a href="${base}/memory/${note.superseded_by}">See what replaced it</a>`}
        </p>
        <div class="actions">
          ${learned.kind === "thread" && html`<${CloseThread} thread=${note} kind="quiet" />`}
          <${Confirm} note=${note} />
          ${note.superseded_by && html`<${Reinstate} ...${small} />`}
          ${
            !placeInSession &&
            html`<${Pin} ...${small} /><${Edit} ...${small} /><${Move} ...${small} /><${Release}
                ...${small}
              />`
          }
        </div>
      </footer>
    </li>
  `;
}

function Contradictions() {
  const { call } = useMind();
  const { data } = useOperation("get_contradictions", { limit: PAIRS_SHOWN });
  if (!data?.total) return null;
  const dismiss = (one, other, undo) =>
    call("dismiss_contradiction", { id: one.id, other_id: other.id, undo });
  const side = (heading, memory, other) => html`
    <section class="side">
      <h3>${heading}</h3>
      <${Whole} memory=${memory} />
      <${ActionButton}
        label="This is right"
        name="The ${heading.toLowerCase()} one is right"
        act=${() => call("update_memory", { id: memory.id, supersedes: other.id })}
        done="The other is kept as replaced."
        undo=${() => call("reinstate_memory", { id: other.id })}
      />
    </section>
  `;
  return html`
    <section class="panel contradictions" aria-labelledby="contradictions">
      <h2 id="contradictions">
        ${counted(data.total, "contradiction", "contradictions")} to settle
      </h2>
      <p class="muted">
        Choose the one that holds. The other is kept as replaced, and can be made current again.
        ${data.total > PAIRS_SHOWN && ` ${PAIRS_SHOWN} of ${count(data.total)} are shown; the next come as you settle these.`}
      </p>
      ${data.items.map(
        ([older, newer]) => html`
          <div class="pair" key=${older.id + newer.id}>
            ${side("Earlier", older, newer)} ${side("Later", newer, older)}
            <${ActionButton}
              label="Both are true"
              kind="quiet"
              act=${() => dismiss(older, newer, false)}
              done="Both are kept."
              undo=${() => dismiss(older, newer, true)}
            />
          </div>
        `,
      )}
    </section>
  `;
}
