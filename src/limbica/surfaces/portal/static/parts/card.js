// One memory as a card.
import { useMind } from "../api.js";
import { percent, shortened } from "../format.js";
import { KINDS, LEARNED, headline } from "../kinds.js";
import { isPlainClick, withQuery } from "../router.js";
import { fullDate, shortDate } from "../times.js";
import { html } from "../ui.js";
import { Bar } from "./mood.js";
import { Picture } from "./picture.js";
import { inline } from "./prose.js";

const SURFACES_FROM = 0.15;
const ANCHORING_LINKS = 5;
const CARD_CHARACTERS = 240;
const HIT_CHARACTERS = 600;
const LINKS = {
  source: "its source",
  derived: "came from it",
  conflict: "may contradict",
  merged: "linked by a merge",
};

export const When = ({ date }) =>
  html`<time datetime=${date} title=${fullDate(date)}>${shortDate(date)}</time>`;

export const Kind = ({ type, learned }) =>
  learned
    ? html`<span class="kind ${learned.kind}">${LEARNED[learned.kind].label}</span>`
    : html`<span class="kind ${type}">${KINDS[type].label}</span>`;

export const memoryLink = (base, id, message) => withQuery(`${base}/memory/${id}`, { message });

export function SourceLink({ source }) {
  const { base } = useMind();
  const words = source?.message ? "See where it was said" : "See its session";
  return source && html`<a href=${memoryLink(base, source.id, source.message)}>${words}</a>`;
}

// After a link within the portal it goes back, to the very place. Otherwise it leads to `href`.
export function Back({ href, label }) {
  const from = history.state?.from;
  function goBack(event) {
    if (!from || !isPlainClick(event)) return;
    event.preventDefault();
    history.back();
  }
  return html`<a class="back" href=${from ?? href} onClick=${goBack}
    >${from && from !== href ? "Back" : label}</a
  >`;
}

export function Fading({ trace }) {
  const reasons = [
    [trace.links.length >= ANCHORING_LINKS, "held by its links"],
    [trace.formative, "formative"],
    [trace.protected, "protected"],
    [trace.accessibility < SURFACES_FROM, "out of reach"],
    [trace.accessibility < 1, "fading"],
    [true, "fresh"],
  ];
  const [, state] = reasons.find(([holds]) => holds);
  return html`
    <p class="gauge trace">
      <${Bar} to=${trace.accessibility} mark=${SURFACES_FROM} />
      ${percent(trace.accessibility)} vivid · ${state}
    </p>
  `;
}

export const Gauge = ({ memory }) =>
  memory.type === "trace"
    ? html`<${Fading} trace=${memory} />`
    : memory.type === "wisdom" &&
      html`
        <p class="gauge wisdom">
          <${Bar} to=${memory.confidence} /> ${percent(memory.confidence)} confident
        </p>
      `;

export const Labels = ({ memory }) => html`
  <ul class="chips">
    ${memory.superseded_by && html`<li class="warning">Superseded</li>`}
    ${memory.pinned && html`<li class="up">Pinned</li>`}
    ${memory.project && html`<li class="project">${memory.project}</li>`}
    ${memory.person && html`<li>with ${memory.person}</li>`}
    ${memory.tags.map((tag) => html`<li>#${tag}</li>`)}
    ${memory.mood !== "settled" && html`<li class="felt">felt ${memory.mood}</li>`}
  </ul>
`;

function secondLine(memory) {
  const isLong = memory.type === "conversation" || headline(memory).length > CARD_CHARACTERS;
  if (isLong && memory.hit?.text) return memory.hit.text;
  if (memory.type === "conversation") return memory.summary;
  const value = memory[KINDS[memory.type].fields[1]];
  return Array.isArray(value) ? value.join(", ") : value;
}

export function Card({ memory }) {
  const { session, workspace, base } = useMind();
  const home = memory.sender ? `/${workspace}/${memory.sender}/mind` : base;
  const text = shortened(headline(memory), CARD_CHARACTERS);
  const reachable = !memory.sender || session.reachable.includes(`${workspace}/${memory.sender}`);
  const more = secondLine(memory);
  const [best] = memory.hit?.excerpts ?? [];
  const href = memoryLink(home, memory.id, best?.message);
  return html`
    <li class="card ${memory.type} ${memory.hit?.match ?? ""}">
      <header>
        ${memory.sender ? html`<span class="kind">${memory.sender}</span>` : html`<${Kind} ...${memory} />`}
        <${When} date=${best?.date ?? memory.date} />
      </header>
      <p class="headline" dir="auto">
        ${reachable ? html`<a href=${href} data-excerpt=${best && memory.hit.text}>${text}</a>` : headline(memory)}
      </p>
      ${more && html`<p class="more ${best ? "excerpt" : ""}" dir="auto">${best ? inline(more.replace(/\n\s*\n/g, "\n")) : shortened(more, HIT_CHARACTERS)}</p>`}
      ${memory.image && html`<${Picture} memory=${memory} />`}
      <${Gauge} memory=${memory} />
      <${Labels} memory=${memory} />
      ${
        memory.hit &&
        html`
          <p class="why">
            ${memory.hit.match === "strong" ? "Strong" : "Weak"} match: ${memory.hit.why.join(", ")}
          </p>
        `
      }
    </li>
  `;
}

// Memories that another record mentions.
export function Mentions({ items }) {
  const { base } = useMind();
  return html`
    <ul class="mentions">
      ${items.map(
        (item) => html`
          <li>
            <${Kind} type=${item.type} />
            <a href="${base}/memory/${item.id}" dir="auto">${item.text}</a>
            ${item.link && html`<span class="muted">${LINKS[item.link] ?? item.link}</span>`}
          </li>
        `,
      )}
    </ul>
  `;
}

export const Versions = ({ versions }) =>
  versions.length > 0 &&
  html`
    <h2>Earlier versions</h2>
    <ol class="versions">
      ${versions.map(
        ({ text, date }) =>
          html`<li>
            <${When} date=${date} />
            <p class="prose" dir="auto">${text}</p>
          </li>`,
      )}
    </ol>
  `;
