// Choosing a name that exists, or typing a new one on purpose. A typo must not make a new thing.
import { useMind } from "../api.js";
import { html, useState } from "../ui.js";

const NEW = "\n"; // No name holds a line break.

// `none` labels the choice of no name, where there is one.
export function NameChoice({ label, name, value, options, none, noun }) {
  const [chosen, setChosen] = useState(value ?? "");
  const [typed, setTyped] = useState("");
  const names = [...new Set([...options, value].filter(Boolean))];
  const known = names.find((one) => one.toLowerCase() === typed.trim().toLowerCase());
  const option = (one, words) =>
    html`<option key=${one} value=${one} selected=${one === chosen}>${words ?? one}</option>`;
  return html`
    <label class="field">
      <span>${label}</span>
      <select onChange=${({ target }) => setChosen(target.value)}>
        ${none && option("", none)} ${names.map((one) => option(one))}
        ${option(NEW, `A new ${noun}…`)}
      </select>
    </label>
    ${
      chosen === NEW &&
      html`<label class="field">
          <span>New name</span>
          <input required autocomplete="off" onInput=${({ target }) => setTyped(target.value)} />
        </label>
        ${known && html`<p class="muted" role="status">“${known}” exists already, and is used.</p>`}`
    }
    <input type="hidden" name=${name} value=${chosen === NEW ? (known ?? typed.trim()) : chosen} />
  `;
}

export const ProjectField = ({ value }) =>
  html`<${NameChoice}
    label="Project"
    name="project"
    noun="project"
    none="None: it may be told in all of them"
    value=${value}
    options=${[...(useMind().overview?.projects ?? []), "personal"]}
  />`;
