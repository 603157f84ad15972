// One memory in full, with its image, links and versions.
import { useLoad, useMind, useOperation } from "../api.js";
import { count } from "../format.js";
import { CATEGORIES, EVERYTHING } from "../kinds.js";
import { Back, Mentions, SourceLink } from "../parts/card.js";
import { Loaded } from "../parts/states.js";
import { Whole } from "../parts/whole.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Reader } from "./conversation.js";
import { Corrections } from "./corrections.js";
import { FindBar, useMatches } from "./finding.js";
import { Outcomes } from "./work.js";

const LINKS_AT_FIRST = 8;

export function MemoryPage({ id, query }) {
  const { base } = useMind();
  const memory = useOperation("get_memory", { id });
  const isItsCategory = (one) => one !== EVERYTHING && one.types?.includes(memory.data?.type);
  const category = CATEGORIES.find(isItsCategory) ?? EVERYTHING;
  const list = category.path ? `${base}/${category.path}` : base;
  const message =
    query.message === "last" ? "last" : Number(query.message?.match(/^\d{1,9}$/)) || null;
  const released = () => navigate(list, { replace: true });
  return html`
    <${Back} href=${list} label=${category.label} />
    <${Loaded} from=${memory}>
      ${(data) => html`<${Memory} key=${id} memory=${data} heading="h1" message=${message} query=${query} released=${released} />`}
    <//>
  `;
}

// A `brief` one leaves a conversation's messages to its own page.
export function Memory({ memory, heading, message, query = {}, brief, released }) {
  const { base } = useMind();
  const version = (id, words) => id && html`<p><a href="${base}/memory/${id}">${words}</a></p>`;
  const links = memory.linked?.length > 0 && html`<${Links} memory=${memory} />`;
  const isRead = memory.type === "conversation" && !brief;
  return html`
    <article class="detail panel ${memory.type}">
      <${Whole} memory=${memory} heading=${heading} />
      ${memory.learned && html`<p><${SourceLink} source=${memory.learned.source} /></p>`}
      ${memory.source?.id && html`<p><${SourceLink} source=${memory.source} /></p>`}
      ${version(memory.superseded_by, "See the memory that replaces this one")}
      ${version(memory.supersedes, "See the earlier version that this replaces")}
      ${isRead && html`<${Outcomes} id=${memory.id} />`}
      <${Corrections} memory=${memory} released=${released} />
      ${!isRead && links}
    </article>
    ${isRead && html`<${Messages} memory=${memory} message=${message} query=${query} />`}
    ${isRead && links && html`<section class="detail panel links">${links}</section>`}
  `;
}

function Messages({ memory, message, query }) {
  const matches = useMatches(memory.id, query);
  const shown = matches.current?.message ?? message;
  return html`
    <section class="reader">
      <${FindBar} matches=${matches} />
      <${Reader} key=${shown} memory=${memory} message=${shown} match=${matches.current} />
    </section>
  `;
}

function Links({ memory: { id, linked, linked_total: total } }) {
  const { api, call, version } = useMind();
  const [all, setAll] = useState(false);
  const load = async () => (all && total ? (await call("get_links", { id })).items : []);
  const rest = useLoad(load, [api, id], `${version} ${all}`);
  const items = rest.data?.length ? rest.data : linked;
  const shown = items.toReversed().slice(0, all ? undefined : LINKS_AT_FIRST);
  return html`
    <h2>Linked memories</h2>
    <${Mentions} items=${shown} />
    ${
      shown.length < (total ?? linked.length) &&
      !rest.data?.length &&
      html`<button class="link" onClick=${() => setAll(true)}>
        ${shown.length} of ${count(total ?? linked.length)}. Show all
      </button>`
    }
  `;
}
