// The cards: a sidebar of categories, and the memories of one of them.
import { useLoad, useMind, useOperation } from "../api.js";
import { count } from "../format.js";
import { EVERYTHING, GROUPS } from "../kinds.js";
import { Card } from "../parts/card.js";
import { Dimensions, MoodWords, Orb } from "../parts/mood.js";
import { SearchBox } from "../parts/search.js";
import { Empty, Loaded } from "../parts/states.js";
import { changeQuery, withQuery } from "../router.js";
import { html, useEffect, useState } from "../ui.js";
import { ProfileCards, useProfileMatches } from "./profile.js";

const PAGE = 30;
const FILTERS = ["project", "tag", "since", "until"];
const ALSO_SEARCHED = ["emotional_state", "dream", "message"];

export function WithSidebar({ category, query, children }) {
  const { base, api, overview } = useMind();
  const [open, setOpen] = useState(false);
  const link = (one) => {
    const counts = (one.types ?? [one.section]).map((name) => overview?.counts[name] ?? 0);
    const total = one.path === "chat" ? 0 : counts.reduce((sum, number) => sum + number);
    return html`
      <li>
        <a
          href=${withQuery(one.path ? `${base}/${one.path}` : base, { q: query.q })}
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

function Filters({ query, datesOnly }) {
  const { overview } = useMind();
  const set = (name) => (event) => changeQuery({ [name]: event.target.value });
  const choice = (name, label, options = []) => html`
    <label>
      ${label}
      <select value=${query[name] ?? ""} onChange=${set(name)}>
        <option value="">All</option>
        ${[...new Set([...options, query[name]])].map((one) => one && html`<option value=${one}>${one}</option>`)}
      </select>
    </label>
  `;
  const day = (name, label) => html`
    <label
      >${label} <input type="date" value=${query[name] ?? ""} onChange=${setDay(name)}
    /></label>
  `;
  const clear = () => changeQuery(Object.fromEntries(FILTERS.map((name) => [name, ""])));
  return html`
    <div class="filters">
      ${!datesOnly && [choice("project", "Project", overview?.projects), choice("tag", "Tag", overview?.tags)]}
      ${day("since", "From")} ${day("until", "To")}
      ${FILTERS.some((name) => query[name]) && html`<button class="quiet" onClick=${clear}>Clear filters</button>`}
    </div>
  `;
}

// A year that is still being typed, such as 0020, is not yet a date to filter by.
const setDay = (name) => (event) =>
  event.target.value.startsWith("0") || changeQuery({ [name]: event.target.value });

function pageLoader(call, category, { q, project, tag, since, until, mode }) {
  if (category.path === "chat") {
    const holdsQuery = ({ text }) => text.toLowerCase().includes((q ?? "").toLowerCase());
    return async (cursor) => {
      const limit = q ? 100 : PAGE;
      const page = await call("get_messages", { limit, cursor, since, until, mark_read: false });
      return { ...page, items: page.items.filter(holdsQuery) };
    };
  }
  const types =
    q && category === EVERYTHING ? [...category.types, ...ALSO_SEARCHED] : category.types;
  const filters = { project, tags: tag && [tag], since, until };
  return (cursor) =>
    call("browse_memories", { types, query: q, mode, limit: PAGE, cursor, ...filters });
}

function CardList({ category, query }) {
  const { api, call, version, overview } = useMind();
  const [pages, setPages] = useState(1);
  const [tick, setTick] = useState(0);
  // Another entity's message does not count as a change of this one.
  useEffect(() => {
    const timer = category.path === "chat" && setInterval(() => setTick(Date.now()), 4000);
    return () => clearInterval(timer);
  }, []);
  async function loadPages() {
    const loadPage = pageLoader(call, category, query);
    const items = [];
    let cursor;
    for (let page = 0; page < pages && cursor !== null; page += 1) {
      const loaded = await loadPage(cursor);
      items.push(...loaded.items);
      cursor = loaded.next_cursor;
    }
    return { items, hasMore: cursor !== null };
  }
  const list = useLoad(loadPages, api, `${version} ${pages} ${tick}`);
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
      ${({ items, hasMore }) => html`
        ${
          items.length + entries.length === 0 &&
          (narrowed
            ? html`<${Empty} heading="Nothing matches">Try other words, or clear the filters.<//>`
            : html`<${Empty} heading="Nothing here yet">${category.empty}<//>`)
        }
        <ul class="cards ${category.path === "chat" || query.q ? "single" : ""}">
          ${items.map((memory) => html`<${Card} key=${memory.id} memory=${memory} />`)}
        </ul>
        ${hasMore && html`<button class="wide" onClick=${() => setPages(pages + 1)}>Show more</button>`}
        ${
          query.q &&
          overview?.pending > 0 &&
          html`<p class="muted">
            ${count(overview.pending)} still await their vectors, and are found by keyword only.
          </p>`
        }
      `}
    <//>
  `;
}
