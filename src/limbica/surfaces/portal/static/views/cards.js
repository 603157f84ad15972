// The cards: a sidebar of categories, and the memories of one of them.
import { useMind, useOperation, useTick } from "../api.js";
import { count, counted } from "../format.js";
import { EVERYTHING, GROUPS } from "../kinds.js";
import { Card } from "../parts/card.js";
import { Dimensions, MoodWords, Orb } from "../parts/mood.js";
import { More, usePages } from "../parts/paging.js";
import { SearchBox } from "../parts/search.js";
import { Empty, Loaded } from "../parts/states.js";
import { changeQuery, withQuery } from "../router.js";
import { html, useState } from "../ui.js";
import { ProfileCards, useProfileMatches } from "./profile.js";

const PAGE = 30;
const FILTERS = ["project", "tag", "person", "since", "until"];
const CHAT_REFRESH_MILLISECONDS = 4000; // Another entity's message is no change of this one.
const ALSO_SEARCHED = ["emotional_state", "dream", "message"];

export function WithSidebar({ category, query, children }) {
  const { session, base, api, overview } = useMind();
  const kept = Object.fromEntries(["q", ...FILTERS].map((name) => [name, query[name]]));
  const [open, setOpen] = useState(false);
  const link = (one) => {
    const counts = (one.types ?? [one.section]).map((name) => overview?.counts[name] ?? 0);
    const total = one.path === "chat" ? 0 : counts.reduce((sum, number) => sum + number);
    return html`
      <li>
        <a
          href=${withQuery(one.path ? `${base}/${one.path}` : base, kept)}
          aria-current=${one === category && "page"}
          onClick=${() => setOpen(false)}
        >
          ${one.label} ${total > 0 && html`<span class="number">${count(total)}</span>`}
        </a>
      </li>
    `;
  };
  return html`
    <div class="with-sidebar">
      <nav class="sidebar ${open ? "open" : ""}" aria-label="Categories">
        <button class="browse" aria-expanded=${open} onClick=${() => setOpen(!open)}>
          Browse: ${category?.label ?? "categories"}
        </button>
        <div class="groups">
          <ul>
            ${link(EVERYTHING)}
          </ul>
          ${Object.entries(GROUPS).map(
            ([name, group]) =>
              html`<div>
                <h2>${name}</h2>
                <ul>
                  ${group.map(link)}
                </ul>
              </div>`,
          )}
          <a class="button" href="${api}/backup" download>Download backup</a>
          ${session.read_only && html`<p class="muted">It leaves out any private folders.</p>`}
        </div>
      </nav>
      <main tabindex="-1">${children}</main>
    </div>
  `;
}

export function Cards({ category, query }) {
  const { base } = useMind();
  const isHome = category === EVERYTHING;
  const isChat = category.path === "chat";
  return html`
    ${isHome && html`<${MoodBanner} />`}
    <div class="heading-row">
      <h1>${isHome ? "Memories" : category.label}</h1>
      <${SearchBox} label="Search ${category.label.toLowerCase()}" value=${query.q} />
    </div>
    <${Filters} query=${query} datesOnly=${isChat} />
    ${
      query.q &&
      !isHome &&
      html`<p class="muted"><a href=${withQuery(base, query)}>Search everything instead</a></p>`
    }
    <${CardList}
      key=${JSON.stringify([category.path, query])}
      category=${category}
      query=${query}
    />
  `;
}

function MoodBanner() {
  const { base } = useMind();
  const { data: mood } = useOperation("get_mood");
  const cause = mood?.why.find((event) => event.trigger);
  return html`
    <section class="banner panel" aria-label="Mood">
      ${
        mood &&
        html`
          <${Orb} dimensions=${mood.dimensions} />
          <div>
            <${MoodWords} mood=${mood} heading="p" />
            <p class="muted cause">${cause && `Mostly ${cause.label}: ${cause.trigger}`}</p>
            <a href="${base}/feelings">See why</a>
          </div>
          <${Dimensions} mood=${mood} only=${["valence", "arousal", "connection", "curiosity"]} />
        `
      }
    </section>
  `;
}

const Choice = ({ name, label, options = [], query }) => html`
  <label>
    ${label}
    <select
      value=${query[name] ?? ""}
      onChange=${({ target }) => changeQuery({ [name]: target.value })}
    >
      <option value="">All</option>
      ${[...new Set([...options, query[name]])].map((one) => one && html`<option value=${one}>${one}</option>`)}
    </select>
  </label>
`;

export const ProjectChoice = ({ query }) =>
  html`<${Choice}
    name="project"
    label="Project"
    options=${useMind().overview?.projects}
    query=${query}
  />`;

function Filters({ query, datesOnly }) {
  const { overview } = useMind();
  const day = (name, label) => html`
    <label
      >${label} <input type="date" value=${query[name] ?? ""} onChange=${setDay(name)}
    /></label>
  `;
  const clear = () => changeQuery(Object.fromEntries(FILTERS.map((name) => [name, ""])));
  return html`
    <div class="filters">
      ${
        !datesOnly &&
        html`<${ProjectChoice} query=${query} />
          <${Choice} name="tag" label="Tag" options=${overview?.tags} query=${query} />`
      }
      ${query.person && html`<${Choice} name="person" label="With" query=${query} />`}
      ${day("since", "From")} ${day("until", "To")}
      ${FILTERS.some((name) => query[name]) && html`<button class="quiet" onClick=${clear}>Clear filters</button>`}
    </div>
  `;
}

// A year that is still being typed, such as 0020, is not yet a date to filter by.
const setDay = (name) => (event) =>
  event.target.value.startsWith("0") || changeQuery({ [name]: event.target.value });

function pageLoader(call, category, { q, project, tag, person, since, until, mode }) {
  if (category.path === "chat" && !q)
    return (cursor) =>
      call("get_messages", { limit: PAGE, cursor, since, until, mark_read: false });
  const types =
    q && category === EVERYTHING ? [...category.types, ...ALSO_SEARCHED] : category.types;
  const filters = { project, tags: tag && [tag], person, since, until };
  return (cursor) =>
    call("browse_memories", { types, query: q, mode, limit: PAGE, cursor, ...filters });
}

function foundIn({ total, weak, partial }) {
  const strong = total - weak;
  const weaker = weak && `${counted(weak, "weak match follows", "weak matches follow")}.`;
  const words = [
    strong ? `${partial ? "At least " : ""}${count(strong)} found.` : "No strong match.",
    weaker,
  ];
  return words.filter(Boolean).join(" ");
}

function CardList({ category, query }) {
  const { call, overview } = useMind();
  const tick = useTick(category.path === "chat" && CHAT_REFRESH_MILLISECONDS);
  const list = usePages("cards", pageLoader(call, category, query), tick);
  const entries = useProfileMatches(category === EVERYTHING && query.q);
  const narrowed = query.q || FILTERS.some((name) => query[name]);
  const byKeyword = html`<button onClick=${() => changeQuery({ mode: "keyword" })}>
    Search by keyword
  </button>`;
  return html`
    ${entries.length > 0 && html`<${ProfileCards} entries=${entries} />`}
    <${Loaded}
      from=${list}
      remedy=${query.q && !query.mode && list.error?.status === 503 && byKeyword}
    >
      ${({ items }) => html`
        ${query.q && items.length > 0 && html`<p class="muted" role="status">${foundIn(list.data)}</p>`}
        ${
          items.length + entries.length === 0 &&
          (narrowed
            ? html`<${Empty} heading="Nothing matches">Try other words, or clear the filters.<//>`
            : html`<${Empty} heading="Nothing here yet">${category.empty}<//>`)
        }
        <ul class="cards ${category.path === "chat" || query.q ? "single" : ""}">
          ${items.map((memory) => html`<${Card} key=${memory.id} memory=${memory} />`)}
        </ul>
        <${More} list=${list} />
        ${
          query.q &&
          overview?.pending > 0 &&
          html`<p class="muted">
            ${count(overview.pending)} can so far be found only by their words.
          </p>`
        }
      `}
    <//>
  `;
}
