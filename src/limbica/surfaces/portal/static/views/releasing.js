// Erasing a memory or a feeling, and saying afterwards what that did not reach.
import { useLoad, useMind } from "../api.js";
import { counted, shortened } from "../format.js";
import { KINDS, headline } from "../kinds.js";
import { Consequences } from "../parts/consequences.js";
import { DialogButton } from "../parts/dialog.js";
import { fullDate } from "../times.js";
import { html, useState } from "../ui.js";

const QUOTED_CHARACTERS = 300;

// `sources` are the previews of what a released memory was derived from.
export function releaseNotice(words, derived, notReached, sources = []) {
  const named = (place) => {
    const source = sources.find((one) => one.id === place.split(",")[0]);
    if (!source) return place.replace(/^[a-z]+_\w+, which it/, "a memory that it");
    return `the ${KINDS[source.type].label.toLowerCase()} that it came from: “${source.text}”`;
  };
  const also =
    derived.length > 0 &&
    `So ${derived.length === 1 ? "was" : "were"} ${counted(derived.length, "memory", "memories")} that came from it.`;
  return {
    text: [words, also].filter(Boolean).join(" "),
    notReached: [...new Set(notReached.map(named))],
  };
}

export function Release({ memory, released, ...button }) {
  const { call, tell } = useMind();
  const { id, type } = memory;
  const verb = type === "session" || type === "message" ? "Delete" : "Release";
  async function release(values) {
    const items = JSON.parse(values.items);
    const { linked = [] } = await call("get_memory", { id });
    const result = await call("release_found", { items });
    const derived = result.memories.filter((one) => !items.some((item) => item.id === one));
    const other = type === "trace" ? "feeling" : "message";
    const words = items.length > 1 ? `It and its ${other} were erased.` : "It was erased.";
    released?.();
    tell(releaseNotice(words, derived, result.not_reached, linked));
  }
  return html`
    <${DialogButton}
      label=${verb}
      kind="danger"
      danger
      heading="${verb} this ${(memory.learned?.kind ?? KINDS[type].label).toLowerCase()}?"
      submit=${release}
      ...${button}
    >
      <blockquote class="prose" dir="auto">
        ${shortened(headline(memory), QUOTED_CHARACTERS)}
      </blockquote>
      <p>It is erased. Only a backup can bring it back.</p>
      <${Extent} memory=${memory} />
    <//>
  `;
}

// What else holds the same words and may go too, and all that the choice would erase.
function Extent({ memory: { id, type, learned } }) {
  const { api, call } = useMind();
  const [choices, setChoices] = useState({});
  const links = async () => (type === "trace" ? (await call("get_links", { id })).items : []);
  const offers = (useLoad(links, [api, id]).data ?? [])
    .filter((one) => one.type === "emotional_state" && ["source", "merged"].includes(one.link))
    .map((feeling) => ({
      item: { id: feeling.id },
      words: `Also release the feeling that left it (${feeling.text}, ${fullDate(feeling.date)})`,
      usually: true,
    }));
  if (learned?.source?.message)
    offers.push({ item: learned.source, words: "Also forget the message that it was learned from" });
  const isChosen = ({ item, usually }) => choices[item.id] ?? Boolean(usually);
  const items = [{ id }, ...offers.filter(isChosen).map(({ item }) => item)];
  return html`
    <input type="hidden" name="items" value=${JSON.stringify(items)} />
    ${offers.map(
      (offer) => html`
        <label class="choice">
          <input
            type="checkbox"
            checked=${isChosen(offer)}
            onChange=${({ target }) => setChoices({ ...choices, [offer.item.id]: target.checked })}
          />
          <span>${offer.words}, which has the same words.</span>
        </label>
      `,
    )}
    <${Consequences} operation="release_found" args=${{ items }} named=${[id]} />
  `;
}

export function UndoFeeling({ id, label, date, trigger, undone }) {
  const { call, tell } = useMind();
  async function undo() {
    const result = await call("undo_emotion", { id });
    undone?.();
    tell(releaseNotice("The feeling was undone.", result.derived_released, result.not_reached));
  }
  return html`
    <${DialogButton}
      label="Undo"
      name="Undo ${label}"
      danger
      heading="Undo “${label}”?"
      submit=${undo}
    >
      <blockquote class="prose" dir="auto">
        ${[fullDate(date), shortened(trigger ?? "", QUOTED_CHARACTERS)].filter(Boolean).join("\n")}
      </blockquote>
      <p>The mood will be as if it had never been felt.</p>
      <${Consequences} operation="undo_emotion" args=${{ id }} named=${[id]} />
    <//>
  `;
}
