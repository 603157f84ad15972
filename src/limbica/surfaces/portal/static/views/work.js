// How work ended: a conversation's outcomes, a project's card, and the history of a file.
import { useMind, useOperation } from "../api.js";
import { Kind, When, memoryLink } from "../parts/card.js";
import { inline } from "../parts/prose.js";
import { SearchBox } from "../parts/search.js";
import { Empty, Loaded } from "../parts/states.js";
import { changeQuery, withQuery } from "../router.js";
import { html, useState } from "../ui.js";

const STATUSES = { worked: ["up", "Worked"], failed: ["down", "Failed"] };

const Status = ({ status }) =>
  STATUSES[status] &&
  html`<ul class="chips">
    <li class=${STATUSES[status][0]}>${STATUSES[status][1]}</li>
  </ul>`;

// They are worked out from the whole conversation, so only once they are asked for.
export function Outcomes({ id }) {
  const [open, setOpen] = useState(false);
  return html`
    <details class="outcomes" onToggle=${({ target }) => setOpen(target.open)}>
      <summary>How the work ended</summary>
      ${open && html`<${OutcomeList} id=${id} />`}
    </details>
  `;
}

function OutcomeList({ id }) {
  const { base } = useMind();
  const row = ({ message, about, status, text, tried }) => html`
    <li key=${message}>
      <header>
        <a href=${memoryLink(base, id, message)} dir="auto">${about || `Message ${message}`}</a>
        <${Status} status=${status} />
      </header>
      <p class="prose" dir="auto">${inline(text)}</p>
      ${tried.map((one) => html`<p class="muted" dir="auto">Tried in vain: ${inline(one)}</p>`)}
    </li>
  `;
  return html`
    <${Loaded} from=${useOperation("get_outcomes", { id })}>
      ${({ items }) =>
        items.length
          ? html`<ul class="notes">
              ${items.map(row)}
            </ul>`
          : html`<p class="muted">No work came to an end here.</p>`}
    <//>
  `;
}

export function Projects({ query }) {
  const { base, overview } = useMind();
  const projects = overview?.projects ?? [];
  const project = projects.includes(query.project) ? query.project : projects[0];
  const link = (path, words) =>
    html`<a href=${withQuery(`${base}/${path}`, { project })}>${words}</a>`;
  return html`
    <main tabindex="-1" class="column">
      <div class="intro">
        <h1>Projects</h1>
        <p class="muted">What a briefing says of a project, and why its files are as they are.</p>
      </div>
      ${overview && !project && html`<${Empty} heading="No project yet">Each repository that you work in becomes one.<//>`}
      ${
        project &&
        html`
          <div class="filters">
            <label>
              Project
              <select
                value=${project}
                onChange=${({ target }) => changeQuery({ project: target.value })}
              >
                ${projects.map((one) => html`<option value=${one}>${one}</option>`)}
              </select>
            </label>
            ${link("learned", "Its notes")} ${link("conversations", "Its conversations")}
          </div>
          <${ProjectCard} project=${project} />
          <section class="panel">
            <div class="heading-row">
              <h2>A file's history</h2>
              <${SearchBox} label="The path of a file" name="file" value=${query.file} />
            </div>
            ${query.file && html`<${FileHistory} project=${project} path=${query.file} />`}
          </section>
        `
      }
    </main>
  `;
}

const ProjectCard = ({ project }) => html`
  <section class="panel">
    <h2>Project card</h2>
    <${Loaded} from=${useOperation("get_project_card", { project })}>
      ${({ lines }) =>
        lines.length
          ? lines.map((line) => html`<p class="prose" dir="auto">${inline(line)}</p>`)
          : html`<p class="muted">
              It is empty until you describe the project, or a command works in it.
            </p>`}
    <//>
  </section>
`;

function FileHistory({ project, path }) {
  const { base } = useMind();
  const row = ({ id, type, date, text, message, status }) => html`
    <li key=${`${id} ${message}`}>
      <header><${Kind} type=${type} /><${Status} status=${status} /><${When} date=${date} /></header>
      <p class="prose" dir="auto"><a href=${memoryLink(base, id, message)}>${inline(text)}</a></p>
    </li>
  `;
  return html`
    <${Loaded} from=${useOperation("get_file_history", { project, path, limit: 50 })}>
      ${({ items, more }) => html`
        <ul class="notes">
          ${items.map(row)}
        </ul>
        ${!items.length && html`<p class="muted">Nothing is known of that file here.</p>`}
        ${more && html`<p class="muted">These are the newest ${items.length}.</p>`}
      `}
    <//>
  `;
}
