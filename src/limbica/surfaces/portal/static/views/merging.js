// Merging a duplicate. Both memories are shown whole first, as one of them is erased.
import { useMind, useOperation } from "../api.js";
import { shortened } from "../format.js";
import { headline } from "../kinds.js";
import { When } from "../parts/card.js";
import { Consequences } from "../parts/consequences.js";
import { DialogButton } from "../parts/dialog.js";
import { Loaded } from "../parts/states.js";
import { Whole } from "../parts/whole.js";
import { html, useState } from "../ui.js";
import { Reader } from "./conversation.js";

const OFFERED = 6;

export function Merge({ memory }) {
  const { call } = useMind();
  async function merge({ duplicate_id }) {
    if (!duplicate_id) throw new Error("Choose the duplicate first.");
    await call("merge_memories", { keep_id: memory.id, duplicate_id });
  }
  return html`
    <${DialogButton}
      label="Merge"
      danger
      wide
      heading="Merge a duplicate into this one"
      submit=${merge}
    >
      <${Duplicates} memory=${memory} />
    <//>
  `;
}

function Duplicates({ memory }) {
  const [chosen, setChosen] = useState(null);
  const query = headline(memory).slice(0, 500);
  const alike = useOperation("browse_memories", {
    types: [memory.type],
    query,
    limit: OFFERED + 1,
  });
  if (memory.superseded_by)
    return html`<p>This memory has been replaced. Merge into its replacement instead.</p>`;
  const choice = (other) => html`
    <label class="choice" key=${other.id}>
      <input
        type="radio"
        name="duplicate_id"
        value=${other.id}
        onChange=${() => setChosen(other.id)}
      />
      <span dir="auto">${shortened(headline(other), 200)}</span>
      <${When} date=${other.date} />
    </label>
  `;
  return html`
    <${Loaded} from=${alike}>
      ${({ items }) => {
        const others = items.filter((other) => other.id !== memory.id && !other.superseded_by);
        const duplicate = others.find((other) => other.id === chosen);
        if (!others.length) return html`<p>Nothing else of this type is like it.</p>`;
        return html`
          <fieldset>
            <legend class="muted">Choose the duplicate, to compare the two.</legend>
            ${others.map(choice)}
          </fieldset>
          ${
            duplicate &&
            html`<div class="pair">
              <${Side} heading="This stays" memory=${memory} />
              <${Side} heading="This is erased" memory=${duplicate} erased key=${duplicate.id}>
                Its tags, pin and links move to the
                other${duplicate.image && !memory.image && ", with its image"}.${" "}
                ${memory.type === "conversation" && "So do its notes and feelings, with the messages that they quote. "}
                Everything else shown here is lost.
              <//>
            </div>
            <${Consequences}
              operation="merge_memories"
              args=${{ keep_id: memory.id, duplicate_id: duplicate.id }}
              named=${[duplicate.id]}
            />`
          }
        `;
      }}
    <//>
  `;
}

const Side = ({ heading, memory, erased, children }) => html`
  <section class="side ${erased ? "erased" : ""}" aria-label=${heading} tabindex="0">
    <h3>${heading}</h3>
    ${children && html`<p class="muted">${children}</p>`}
    <${Whole} memory=${memory} />
    ${memory.type === "conversation" && html`<${Reader} memory=${memory} preview />`}
  </section>
`;
