// What a person can do to a memory: edit, merge, protect and release it.
import { useAction, useMind, useOperation } from "../api.js";
import { shortened, title } from "../format.js";
import { KINDS, headline } from "../kinds.js";
import { When } from "../parts/card.js";
import { DialogButton, Field } from "../parts/dialog.js";
import { Loaded, Problem } from "../parts/states.js";
import { html } from "../ui.js";

const LABELS = ["tags", "project", "person"];
const ONE_LINE = [...LABELS, "title", "source", "category", "confidence", "emotional_tone"];
const SEPARATORS = { tags: ", ", open_threads: "\n" };

export function Corrections({ memory, released }) {
  const { session, call, changed } = useMind();
  const { id, type } = memory;
  const protect = useAction(() => call("protect_trace", { id }).then(changed));
  const erase = type === "session" || type === "message" ? "Delete" : "Release";
  if (session.read_only) return null;
  return html`
    <div class="actions">
      ${KINDS[type].editable && html`<${Edit} memory=${memory} />`}
      ${
        type === "trace" &&
        html`
          <${DialogButton}
            label="Edit"
            verb="Save"
            heading="Retell this trace"
            submit=${(values) => call("reconsolidate_trace", { id, ...values })}
          >
            <${Field}
              label="Narrative"
              name="narrative_kernel"
              rows="6"
              value=${headline(memory)}
              required
            />
            <p class="muted">The original and every earlier telling are kept.</p>
          <//>
          ${!memory.protected && html`<button onClick=${protect.run}>Protect</button>`}
        `
      }
      ${
        KINDS[type].mergeable &&
        html`
          <${DialogButton}
            label="Merge"
            danger
            heading="Merge a duplicate into this one"
            submit=${(values) => call("merge_memories", { keep_id: id, ...values })}
          >
            <${Duplicates} memory=${memory} />
          <//>
        `
      }
      <${DialogButton}
        label=${erase}
        kind="danger"
        danger
        heading="${erase} this ${KINDS[type].label.toLowerCase()}?"
        submit=${() => call("release_memory", { id }).then(released)}
      >
        <p>
          It is erased for good, with whatever was derived from it. Only a backup can bring it back.
        </p>
      <//>
    </div>
    <${Problem} error=${protect.error} />
  `;
}

function Edit({ memory }) {
  const { call } = useMind();
  const names = [...KINDS[memory.type].fields, ...LABELS];
  const shown = (name) => [memory[name] ?? ""].flat().join(SEPARATORS[name]);
  const asStored = (name, text) => (name === "open_threads" ? text.split("\n") : text);
  async function save(values) {
    const edited = Object.entries(values).filter(
      ([name, text]) => text !== shown(name).replace(/\r\n?/g, "\n"),
    );
    const changes = Object.fromEntries(edited.map(([name, text]) => [name, asStored(name, text)]));
    if (edited.length) await call("update_memory", { id: memory.id, ...changes });
  }
  return html`
    <${DialogButton} label="Edit" verb="Save" heading="Edit this memory" submit=${save}>
      ${names.map(
        (name, place) => html`
          <${Field}
            label=${title(name)}
            name=${name}
            value=${shown(name)}
            rows=${ONE_LINE.includes(name) && !shown(name).includes("\n") ? 0 : 3}
            required=${place === 0}
          />
        `,
      )}
    <//>
  `;
}

function Duplicates({ memory }) {
  const alike = useOperation("browse_memories", {
    types: [memory.type],
    query: headline(memory).slice(0, 500),
    limit: 7,
  });
  return html`
    <${Loaded} from=${alike}>
      ${({ items }) => {
        const others = items.filter((other) => other.id !== memory.id);
        if (!others.length) return html`<p>Nothing else of this type is like it.</p>`;
        return html`
          <fieldset>
            <legend class="muted">
              The one you choose is erased. Its tags and links move here.
            </legend>
            ${others.map(
              (other) => html`
                <label class="choice" key=${other.id}>
                  <input type="radio" name="duplicate_id" value=${other.id} required />
                  <span dir="auto">${shortened(headline(other), 200)}</span>
                  <${When} date=${other.date} />
                </label>
              `,
            )}
          </fieldset>
        `;
      }}
    <//>
  `;
}
