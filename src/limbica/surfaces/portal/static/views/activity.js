// What the model was told, by session, and a way to try a prompt without recording anything.
import { useAction, useMind, useTick } from "../api.js";
import { counted, title } from "../format.js";
import { memoryLink } from "../parts/card.js";
import { More, usePages } from "../parts/paging.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { useKept, withQuery } from "../router.js";
import { clockOf, dayOf, fullDate } from "../times.js";
import { html } from "../ui.js";

const REFRESH_MILLISECONDS = 4000; // Telling the model something does not change the entity.
const EVENTS = { briefing: "Briefing", reminder: "Reminder", learned: "Learned", stop: "Stopped" };
const REASONS = {
  rule: "A rule of yours",
  preference: "A preference of yours",
  standing: "Something that you always want",
  fact: "A fact that you gave",
  decision: "A decision",
  thread: "Unfinished work",
  session: "A recent session",
  recent: "Saved lately",
  message: "An unread message",
  dream: "The last dream",
  exact: "The prompt names it",
  related: "On the subject of the prompt",
  date: "From the time that was asked about",
  fix: "This failure was mended before",
  outcome: "How earlier work on it ended",
  commit: "A commit on the subject",
  project: "The project card",
  habit: "Something that you often ask",
  pinned: "You pinned it",
  update: "It corrects an earlier fact",
  context: "The message beside another",
  repeated: "You said it again",
  superseded: "Replaced by what you said",
};
const reasonOf = ({ event, reason }) =>
  event === "stop" ? `A rule of yours stopped ${reason === "path" ? "an edit" : "a command"}` : (REASONS[reason] ?? title(reason));

export function Activity({ query }) {
  const { base } = useMind();
  return html`
    <main tabindex="-1" class="column">
      <div class="intro">
        <h1>What the model was told</h1>
        <p class="muted">Briefings, reminders, the guard's stops and what was learned, in the last 30 days.</p>
      </div>
      <${Trial} />
      ${query.session && html`<p><a class="back" href="${base}/activity">All sessions</a></p>`}
      <${Sessions} key=${query.session} session=${query.session} />
    </main>
  `;
}

function Trial() {
  const { base, call, overview } = useMind();
  const [trial, setTrial] = useKept("trial", {});
  const attempt = useAction(async ({ target, submitter }) => {
    const { prompt, project } = Object.fromEntries(new FormData(target));
    const isBriefing = submitter?.value === "briefing";
    const told = await (isBriefing
      ? call("get_startup", { project, dry_run: true })
      : call("get_reminders", { prompt, project, dry_run: true }));
    setTrial({ prompt, project, text: told.text, items: isBriefing ? [] : told.items });
  });
  const projects = [...new Set([...(overview?.projects ?? []), "personal"])];
  return html`
    <form class="panel trial" onSubmit=${attempt.run}>
      <h2>Try a prompt</h2>
      <div class="inline">
        <label class="field">
          <span>Prompt</span>
          <input
            name="prompt"
            defaultValue=${trial.prompt}
            placeholder="Add a column to the orders table"
            autocomplete="off"
            required
          />
        </label>
        <label class="field narrow">
          <span>Project</span>
          <select name="project" key=${Boolean(overview)}>
            ${projects.map((name) => html`<option value=${name} defaultSelected=${name === trial.project}>${name}</option>`)}
          </select>
        </label>
      </div>
      <div class="actions">
        <button class="primary" aria-busy=${attempt.busy}>Try it</button>
        <button value="briefing" formnovalidate>Show the briefing</button>
        <span class="muted">Nothing is recorded.</span>
      </div>
      <${Problem} error=${attempt.error} />
      <div class="stack" role="status">
        ${trial.text === "" && html`<p class="notice">Nothing would be said. Most prompts get no reminder.</p>`}
        ${trial.items?.length > 0 && html`<${Told} items=${trial.items} base=${base} />`}
        ${
          trial.text &&
          html`<details open=${!trial.items.length}>
            <summary>Exactly as the model gets it</summary>
            <pre class="verbatim" dir="auto">${trial.text}</pre>
          </details>`
        }
      </div>
    </form>
  `;
}

const Told = ({ items, base }) => html`
  <dl class="told">
    ${[...Map.groupBy(items, reasonOf)].map(
      ([reason, alike]) => html`
        <div>
          <dt class="muted">${reason}</dt>
          ${alike.map((item) => html`<dd><a href=${memoryLink(base, item.id, item.message)} dir="auto">${item.text}</a>${item.changed && html` <span class="changed">Changed since: this is how it reads now</span>`}</dd>`)}
        </div>
      `,
    )}
  </dl>
`;

function Sessions({ session }) {
  const { base, call } = useMind();
  const loadPage = (cursor) => call("get_activity", { session, cursor });
  const list = usePages("activity", loadPage, useTick(REFRESH_MILLISECONDS));
  return html`
    <${Loaded} from=${list}>
      ${({ items }) =>
        items.length
          ? html`
              ${[...Map.groupBy(items, (item) => item.session)].map(
                ([name, own]) =>
                  html`<${Session} key=${name} name=${name} items=${own} base=${base} />`,
              )}
              <${More} list=${list} />
            `
          : html`<${Empty} heading="Nothing was told yet">
              A connected client gets a briefing when a session starts, and reminders as you work.
            <//>`}
    <//>
  `;
}

function Session({ name, items, base }) {
  const [latest] = items;
  const turns = [...Map.groupBy(items, ({ event, date }) => `${date} ${event}`).values()].reverse();
  const projects = new Set(items.map((item) => item.project).filter(Boolean));
  return html`
    <section class="panel">
      <div class="heading-row">
        <h2>${name ? `Session of ${dayOf(latest.date)}` : "Outside any session"}</h2>
        <ul class="chips">
          ${[...projects].map((project) => html`<li class="project">${project}</li>`)}
        </ul>
      </div>
      ${name && html`<p class="muted session-name"><a href=${withQuery(`${base}/activity`, { session: name })} data-leaves>${name}</a></p>`}
      <ol class="timeline">
        ${turns.map((told) => {
          const [{ event, date }] = told;
          const when = dayOf(date) === dayOf(latest.date) && name ? clockOf(date) : fullDate(date);
          const list = html`<${Told} items=${told} base=${base} />`;
          return html`
            <li key=${date + event} class=${event}>
              <p>
                <span class="kind">${EVENTS[event] ?? title(event)}</span>
                <time datetime=${date} title=${fullDate(date)}>${when}</time>
              </p>
              ${
                event === "briefing" && told.length > 3
                  ? html`<details>
                      <summary>${counted(told.length, "memory", "memories")}</summary>
                      ${list}
                    </details>`
                  : list
              }
            </li>
          `;
        })}
      </ol>
    </section>
  `;
}
