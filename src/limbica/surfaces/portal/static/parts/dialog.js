// Buttons that change something: at once, or through a form in a modal dialog.
import { useAction, useMind } from "../api.js";
import { alone } from "../turns.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Problem } from "./states.js";

// Thrown by a dialog's `submit` to ask first. If the form comes again unchanged, it is `confirmed`.
export class Question extends Error {
  constructor(message, verb) {
    super(message);
    this.verb = verb;
  }
}

// A read-only login is offered neither kind of button.
// With `undo`, a notice says that it is `done` and offers to take it back.
export function ActionButton({ label, name, kind, act, done, undo }) {
  const { session, changed, tell } = useMind();
  const finish = () => [undo && tell({ text: done, undo }), changed()];
  const action = useAction(() => alone(act).then(finish, (error) => tell({ error })));
  if (session.read_only) return null;
  return html`<button class=${kind} aria-label=${name} onClick=${action.run}>${label}</button>`;
}

export function DialogButton({ label, name, kind, forReaders, ...dialog }) {
  const [open, setOpen] = useState(false);
  if (useMind().session.read_only && !forReaders) return null;
  return html`
    <button class=${kind} aria-label=${name} onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Dialog} verb=${label} ...${dialog} close=${() => setOpen(false)} />`}
  `;
}

// `submit` gets the form's values. The dialog stays open, with the reason, if it fails.
// It also gets `opened`, which is `subject` as it was when the dialog opened.
function Dialog({ heading, verb, danger, wide, subject, submit, close, children }) {
  const dialog = useRef();
  const { changed } = useMind();
  const [opened] = useState(subject);
  const [question, setQuestion] = useState(null);
  useLayoutEffect(() => dialog.current.showModal(), []);
  const action = useAction(async (event) => {
    const values = Object.fromEntries(new FormData(event.target));
    try {
      await alone(() => submit(values, { opened, confirmed: Boolean(question) }));
    } catch (error) {
      if (error instanceof Question) return setQuestion(error);
      throw error;
    }
    dialog.current?.close();
    changed();
  });
  return html`
    <dialog ref=${dialog} class=${wide && "wide"} onClose=${close} aria-labelledby="dialog-heading">
      <form onSubmit=${action.run} onInput=${() => setQuestion(null)}>
        <h2 id="dialog-heading" dir="auto">${heading}</h2>
        ${children}
        <${Problem} error=${action.error} />
        ${question && html`<p class="notice prose" role="alert">${question.message}</p>`}
        <div class="actions end">
          <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
          <button class=${danger || question ? "danger solid" : "primary"} disabled=${action.busy}>
            ${question?.verb ?? verb}
          </button>
        </div>
      </form>
    </dialog>
  `;
}

// By the second click of a double-click, another row may have moved under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest?.(".notes, .contradictions, .toast")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// Its value is only the first one, so that a refresh behind the dialog never undoes typing.
export function Field({ label, rows, value, ...input }) {
  const [first] = useState(value ?? "");
  return html`
    <label class="field">
      <span>${label}</span>
      ${
        rows
          ? html`<textarea rows=${rows} dir="auto" defaultValue=${first} ...${input}></textarea>`
          : html`<input defaultValue=${first} autocomplete="off" ...${input} />`
      }
    </label>
  `;
}

// A form gives every line break back as \n.
export const asTyped = (text) => text.replace(/\r\n?/g, "\n");

export const changedMeanwhile = (what, now) =>
  new Question(`${what} was changed while you were editing. It is now:\n\n${now}`, "Overwrite");
