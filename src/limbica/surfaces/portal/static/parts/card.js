// One memory as a card.
import { useMind, useOperation } from "../api.js";
import { fullDate, percent, shortDate, shortened } from "../format.js";
import { KINDS, headline } from "../kinds.js";
import { html } from "../ui.js";
import { Bar } from "./mood.js";

const SURFACES_FROM = 0.15;
const ANCHORING_LINKS = 5;
const CARD_CHARACTERS = 240;
const HIT_CHARACTERS = 600;

export const When = ({ date }) =>
  html`<time datetime=${date} title=${fullDate(date)}>${shortDate(date)}</time>`;

export const Kind = ({ type }) => html`<span class="kind ${type}">${KINDS[type].label}</span>`;

export function Picture({ memory }) {
  const { data } = useOperation("get_image", { id: memory.id });
  const { width, height } = memory.image;
  const source = data && `data:${data.media_type};base64,${data.image}`;
  return source && html`<img src=${source} alt=${memory.event} width=${width} height=${height} />`;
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
  const { session, base } = useMind();
  const home = memory.sender ? `/${session.workspace}/${memory.sender}/mind` : base;
  const text = shortened(headline(memory), CARD_CHARACTERS);
  const reachable = !memory.sender || session.entities.includes(memory.sender);
  const more = secondLine(memory);
  return html`
    <li class="card ${memory.type} ${memory.hit?.match ?? ""}">
      <header>
        ${memory.sender ? html`<span class="kind">${memory.sender}</span>` : html`<${Kind} type=${memory.type} />`}
        <${When} date=${memory.date} />
      </header>
      <p class="headline" dir="auto">
        ${reachable ? html`<a href="${home}/memory/${memory.id}">${text}</a>` : headline(memory)}
      </p>
      ${more && html`<p class="more" dir="auto">${shortened(more, HIT_CHARACTERS)}</p>`}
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
            ${item.link && html`<span class="muted">${item.link}</span>`}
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
