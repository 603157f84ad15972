// One memory in full, with its image, links and versions.
import { useAction, useMind, useOperation } from "../api.js";
import { fullDate, title } from "../format.js";
import { CATEGORIES, EVERYTHING, KINDS, headline } from "../kinds.js";
import { Gauge, Kind, Labels, Mentions, Picture, Versions } from "../parts/card.js";
import { Loaded, Problem } from "../parts/states.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Corrections } from "./corrections.js";

const LONG_HEADLINE = 240;

export function MemoryPage({ id }) {
  const { base } = useMind();
  const memory = useOperation("get_memory", { id });
  const isItsCategory = (one) => one !== EVERYTHING && one.types?.includes(memory.data?.type);
  const category = CATEGORIES.find(isItsCategory) ?? EVERYTHING;
  const list = category.path ? `${base}/${category.path}` : base;
  return html`
    <a class="back" href=${list}>${category.label}</a>
    <${Loaded} from=${memory}>
      ${(data) => html`<${Memory} memory=${data} heading="h1" released=${() => navigate(list)} />`}
    <//>
  `;
}

export function Memory({ memory, heading: Heading, released }) {
  const { base } = useMind();
  const text = headline(memory);
  const isLong = text.length > LONG_HEADLINE || text.includes("\n");
  const retellings = (memory.versions ?? []).map((one) => ({
    text: one.narrative_kernel,
    date: one.replaced,
  }));
  const version = (id, words) => id && html`<p><a href="${base}/memory/${id}">${words}</a></p>`;
  return html`
    <article class="detail panel ${memory.type}">
      <header>
        <${Kind} type=${memory.type} /><time datetime=${memory.date}>${fullDate(memory.date)}</time>
      </header>
      <${Heading} class=${isLong ? "unseen" : "headline"} dir="auto"
        >${isLong ? KINDS[memory.type].label : text}<//
      >
      ${isLong && html`<p class="prose" dir="auto">${text}</p>`}
      ${memory.image && html`<${Picture} memory=${memory} />`}
      <${Facts} memory=${memory} />
      <${Gauge} memory=${memory} />
      <${Labels} memory=${memory} />
      ${version(memory.superseded_by, "See the memory that replaces this one")}
      ${version(memory.supersedes, "See the earlier version that this replaces")}
      <${Corrections} memory=${memory} released=${released} />
      ${memory.type === "conversation" && html`<${Transcript} key=${memory.id} memory=${memory} />`}
      ${
        memory.linked?.length > 0 &&
        html`<h2>Linked memories</h2>
          <${Mentions} items=${memory.linked} />`
      }
      <${Versions} versions=${retellings.reverse()} />
    </article>
  `;
}

function Facts({ memory }) {
  const facts = KINDS[memory.type].fields
    .slice(1)
    .filter((name) => name !== "confidence")
    .map((name) => [title(name), [memory[name] ?? []].flat()]);
  const helped = memory.outcomes?.filter((outcome) => outcome.helped).length;
  if (memory.outcomes?.length)
    facts.push(["Outcomes", [`Helped ${helped} of ${memory.outcomes.length} times`]]);
  return html`
    <dl class="facts">
      ${facts.map(
        ([name, values]) =>
          values.length > 0 &&
          html`<div>
            <dt>${name}</dt>
            ${values.map((value) => html`<dd class="prose" dir="auto">${value}</dd>`)}
          </div>`,
      )}
    </dl>
  `;
}

function Transcript({ memory }) {
  const { call } = useMind();
  const [later, setLater] = useState([]);
  const pages = [memory, ...later];
  const offset = pages.at(-1).next_offset;
  const more = useAction(async () =>
    setLater([...later, await call("get_conversation", { id: memory.id, offset })]),
  );
  const lines = pages
    .map((page) => page.content)
    .join("")
    .split("\n");
  return html`
    <h2>Transcript</h2>
    <div class="transcript">
      ${lines.map((line) => {
        const [, speaker, said] = line.match(/^([\p{L}][\p{L} .'-]{0,30}:)( .*)$/su) ?? [];
        return html`<p class="prose" dir="auto">
          ${speaker ? html`<b>${speaker}</b>${said}` : line}
        </p>`;
      })}
    </div>
    <${Problem} error=${more.error} />
    ${offset !== null && html`<button class="wide" onClick=${more.run}>Read on</button>`}
  `;
}
