// The self: identity, values, desires, steering rules, research and contacts.
import { useLoad, useMind, useOperation } from "../api.js";
import { signed } from "../format.js";
import { CATEGORIES } from "../kinds.js";
import { Mentions, Versions, When } from "../parts/card.js";
import { DialogButton, Field } from "../parts/dialog.js";
import { Bar, alongSigned } from "../parts/mood.js";
import { SearchBox } from "../parts/search.js";
import { Empty, Loaded } from "../parts/states.js";
import { navigate, withQuery } from "../router.js";
import { html } from "../ui.js";

function matching(entries, words = "") {
  const wanted = words.toLowerCase().split(/\s+/);
  return entries.filter(({ name, text }) =>
    wanted.every((word) => `${name} ${text}`.toLowerCase().includes(word)),
  );
}

export function useProfileMatches(words) {
  const { api, call, version } = useMind();
  const load = async () => (words ? (await call("get_profile")).items : []);
  return matching(useLoad(load, [api, Boolean(words)], version).data ?? [], words || "");
}

export const Warmth = ({ value }) => html`
  <p class="gauge warmth">
    <${Bar} from=${0.5} to=${alongSigned(value)} mark=${0.5} /> warmth ${signed(value)}
  </p>
`;

export function ProfileCards({ entries }) {
  const { base } = useMind();
  return html`
    <ul class="cards">
      ${entries.map(
        (entry) => html`
          <li class="card">
            <header>
              <span class="kind"
                >${CATEGORIES.find((one) => one.section === entry.section).label}</span
              >
              <${When} date=${entry.date} />
            </header>
            <p class="headline name" dir="auto">
              <a href=${withQuery(`${base}/${entry.section}`, { entry: entry.name })}
                >${entry.name}</a
              >
            </p>
            <p class="more" dir="auto">${entry.text}</p>
            ${entry.warmth !== undefined && html`<${Warmth} value=${entry.warmth} />`}
          </li>
        `,
      )}
    </ul>
  `;
}

export function Profile({ category, query }) {
  const { call } = useMind();
  const { section } = category;
  const profile = useOperation("get_profile", { section });
  if (query.entry) {
    const named = (entry) => entry.name.toLowerCase() === query.entry.toLowerCase();
    return html`
      <${Loaded} from=${profile}>
        ${({ items }) => html`<${Entry} category=${category} entry=${items.find(named)} />`}
      <//>
    `;
  }
  return html`
    <div class="heading-row">
      <h1>${category.label}</h1>
      <${SearchBox} label="Search ${category.label.toLowerCase()}" value=${query.q} />
      <${DialogButton}
        label="Add"
        kind="primary"
        heading="New entry"
        submit=${({ name, text }) => call("set_profile", { section, name, text })}
      >
        <${Field} label="Name" name="name" required />
        <${Field} label="Text" name="text" rows="5" required />
      <//>
    </div>
    <${Loaded} from=${profile}>
      ${({ items }) => {
        const entries = matching(items, query.q);
        if (entries.length) return html`<${ProfileCards} entries=${entries} />`;
        return items.length
          ? html`<${Empty} heading="Nothing matches">Try other words.<//>`
          : html`<${Empty} heading="Nothing here yet">${category.empty}<//>`;
      }}
    <//>
  `;
}

function Entry({ category, entry }) {
  const { base, call } = useMind();
  const list = `${base}/${category.path}`;
  if (!entry) return html`<${Empty} heading="No such entry"><a href=${list}>See the others</a><//>`;
  const set = (text) => call("set_profile", { section: entry.section, name: entry.name, text });
  function save({ text }) {
    if (!text.trim()) throw new Error("The text is blank. To erase the entry, use Remove.");
    return set(text);
  }
  return html`
    <a class="back" href=${list}>${category.label}</a>
    <article class="detail panel">
      <h1 dir="auto">${entry.name}</h1>
      <p class="prose" dir="auto">${entry.text}</p>
      ${entry.warmth !== undefined && html`<${Warmth} value=${entry.warmth} />`}
      <div class="actions">
        <${DialogButton} label="Edit" verb="Save" heading="Edit this entry" submit=${save}>
          <${Field} label="Text" name="text" rows="8" value=${entry.text} required />
        <//>
        <${DialogButton}
          label="Remove"
          kind="danger"
          danger
          heading="Remove this entry?"
          submit=${() => set(null).then(() => navigate(list))}
        >
          <p>It is erased with all its earlier versions.</p>
        <//>
      </div>
      ${
        entry.memories?.length > 0 &&
        html`<h2>Shared memories</h2>
          <${Mentions} items=${entry.memories} />`
      }
      <${Versions} versions=${entry.history} />
    </article>
  `;
}
