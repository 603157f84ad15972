// Editing a memory while its agent may be changing it too. Only what was edited is sent.
import { useMind } from "../api.js";
import { title } from "../format.js";
import { KINDS, headline } from "../kinds.js";
import { ProjectField } from "../parts/choice.js";
import { DialogButton, Field, asTyped, changedMeanwhile } from "../parts/dialog.js";
import { foreignZone, wallTime } from "../times.js";
import { html } from "../ui.js";

const LABELS = ["tags", "project", "person", "date"];
const LISTS = ["tags", "open_threads"];
const ONE_LINE = [
  "person",
  "date",
  "title",
  "source",
  "category",
  "confidence",
  "emotional_tone",
];

const shown = (memory, name) =>
  name === "date" ? wallTime(memory.date) : asTyped([memory[name] ?? ""].flat().join("\n"));
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

// The user's additions and removals, applied to the list as it is now.
function merged(before, typed, now) {
  const [old, wanted] = [before ?? [], linesOf(typed)];
  const isKept = (entry) => linesOf(asTyped(entry)).every((line) => wanted.includes(line));
  const known = old.filter(isKept).flatMap((entry) => linesOf(asTyped(entry)));
  const kept = (now ?? []).filter((entry) => !old.includes(entry) || isKept(entry));
  return [...kept, ...wanted.filter((line) => !known.includes(line))];
}

export function Edit({ memory, ...button }) {
  const { call } = useMind();
  const { id, type } = memory;
  async function save(values, { opened, confirmed }) {
    const edited = Object.keys(values).filter((name) => values[name] !== shown(opened, name));
    if (!edited.length) return;
    const now = await call("get_memory", { id });
    const clash = edited.find(
      (name) => !LISTS.includes(name) && shown(now, name) !== shown(opened, name),
    );
    if (clash && !confirmed) throw changedMeanwhile(title(clash), shown(now, clash));
    const valueOf = (name) =>
      LISTS.includes(name) ? merged(opened[name], values[name], now[name]) : values[name];
    await call("update_memory", {
      id,
      ...Object.fromEntries(edited.map((name) => [name, valueOf(name)])),
    });
  }
  function labelOf(name) {
    if (LISTS.includes(name)) return `${title(name)}, one to a line`;
    return name === "date" && foreignZone(memory.date)
      ? `Date, in ${foreignZone(memory.date)}`
      : title(name);
  }
  return html`
    <${DialogButton}
      label="Edit"
      verb="Save"
      heading="Edit this memory"
      subject=${memory}
      submit=${save}
      ...${button}
    >
      ${[...KINDS[type].fields, ...LABELS].map((name, place) =>
        name === "project"
          ? html`<${ProjectField} value=${memory.project} />`
          : html`<${Field}
              label=${labelOf(name)}
              name=${name}
              value=${shown(memory, name)}
              type=${name === "date" ? "datetime-local" : undefined}
              rows=${ONE_LINE.includes(name) && !shown(memory, name).includes("\n") ? 0 : 3}
              required=${place === 0 || name === "date"}
            />`,
      )}
    <//>
  `;
}

export function Retell({ trace }) {
  const { call } = useMind();
  async function save({ narrative_kernel }, { opened }) {
    if (narrative_kernel !== asTyped(headline(opened)))
      await call("reconsolidate_trace", { id: trace.id, narrative_kernel });
  }
  return html`
    <${DialogButton}
      label="Edit"
      verb="Save"
      heading="Retell this trace"
      subject=${trace}
      submit=${save}
    >
      <${Field}
        label="Narrative"
        name="narrative_kernel"
        rows="6"
        value=${headline(trace)}
        required
      />
      <p class="muted">The original and every earlier telling are kept.</p>
    <//>
  `;
}

export function Move({ memory: { id, project }, ...button }) {
  const { call, tell } = useMind();
  const moveTo = (name) => call("update_memory", { id, project: name ?? "" });
  async function move(values) {
    if (values.project === (project ?? "")) return;
    await moveTo(values.project);
    const text = values.project ? `Moved to ${values.project}.` : "It now has no project.";
    tell({ text, undo: () => moveTo(project) });
  }
  return html`
    <${DialogButton} label="Move" heading="Move to another project" submit=${move} ...${button}>
      <${ProjectField} value=${project} />
    <//>
  `;
}
