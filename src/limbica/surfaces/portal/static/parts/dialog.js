// A button that opens a form in a modal dialog.
import { useAction, useMind } from "../api.js";
import { alone } from "../turns.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Problem } from "./states.js";

// Every dialog changes something, so a read-only login is offered none.
export function DialogButton({ label, name, kind, ...dialog }) {
  const [open, setOpen] = useState(false);
  if (useMind().session.read_only) return null;
  return html`
    <button class=${kind} aria-label=${name} onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Dialog} verb=${label} ...${dialog} close=${() => setOpen(false)} />`}
  `;
}

// `submit` gets the form's values. The dialog stays open, with the reason, if it fails.
function Dialog({ heading, verb, danger, submit, close, children }) {
  const dialog = useRef();
  const { changed } = useMind();
  useLayoutEffect(() => dialog.current.showModal(), []);
  const action = useAction(async (event) => {
    const values = Object.fromEntries(new FormData(event.target));
    await alone(() => submit(values));
    dialog.current?.close();
    changed();
  });
  return html`
    <dialog ref=${dialog} onClose=${close} aria-labelledby="dialog-heading">
      <form onSubmit=${action.run}>
        <h2 id="dialog-heading">${heading}</h2>
        ${children}
        <${Problem} error=${action.error} />
        <div class="actions end">
          <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
          <button class=${danger ? "danger solid" : "primary"} disabled=${action.busy}>
            ${verb}
          </button>
        </div>
      </form>
    </dialog>
  `;
}

// Its value is only the first one, so that a refresh behind the dialog never undoes typing.
export function Field({ label, rows, value, ...input }) {
  const [first] = useState(value ?? "");
  return html`
    <label class="field">
      <span>${label}</span>
      ${
        rows
          ? html`<textarea rows=${rows} defaultValue=${first} ...${input}></textarea>`
          : html`<input defaultValue=${first} autocomplete="off" ...${input} />`
      }
    </label>
  `;
}
