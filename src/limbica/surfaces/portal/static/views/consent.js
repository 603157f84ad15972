// OAuth's consent: who is asking, where the answer goes, and what they may have.
import { request, useAction, useLoad } from "../api.js";
import { Problem } from "../parts/states.js";
import { html, useEffect, useState } from "../ui.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

// The one thing about a client that it cannot make up.
export function destinationOf(redirect) {
  const { protocol, host, hostname } = new URL(redirect);
  if (LOOPBACK.includes(hostname)) return `an app on this device (${host})`;
  return protocol === "https:" ? host : `the app that opens ${protocol} links`;
}

export function Consent({ session }) {
  const url = `/api/consent${location.search}`;
  const { data: asked, error } = useLoad(() => request("GET", url), url);
  useEffect(() => void (document.title = "Connect an app · Limbica"), []);
  const [readOnly, setReadOnly] = useState(session.read_only);
  // Only a button answers. Enter in the form would choose for the user.
  const answer = useAction(async ({ target }) => {
    const allow = target.value === "allow";
    const chosen = { allow, entity: target.form.elements.entity.value, read_only: readOnly };
    location.assign((await request("POST", url, chosen)).redirect);
  });
  if (error)
    return html`
      <main class="login">
        <div class="panel">
          <h1>Nothing was connected</h1>
          <${Problem} error=${error} />
        </div>
      </main>
    `;
  if (!asked) return null;
  const answering = { type: "button", disabled: answer.busy, onClick: answer.run };
  const own = `${session.workspace}/${session.entity}`;
  return html`
    <main class="login consent">
      <form class="panel" onSubmit=${(event) => event.preventDefault()}>
        <p class="brand">Limbica</p>
        <h1>Connect <bdi>${asked.client_name}</bdi>?</h1>
        <p aria-live="polite">
          It will be able to read this entity's memories and mood,${" "}
          ${readOnly ? "and nothing more." : "and to change or erase them."}
        </p>
        <div class="notice">
          <p>Access goes to <strong>${destinationOf(asked.redirect_uri)}</strong></p>
          <code>${asked.redirect_uri}</code>
          <p class="muted">
            An app chooses its own name. Allow it only if you started this, and know that address.
          </p>
        </div>
        <label class="field">
          <span>Entity</span>
          <select name="entity">
            ${session.reachable.map((name) => html`<option selected=${name === own}>${name}</option>`)}
          </select>
        </label>
        <label class="choice">
          <input
            type="checkbox"
            name="read_only"
            checked=${readOnly}
            onChange=${({ target }) => setReadOnly(target.checked)}
            disabled=${session.read_only}
          />
          <span>
            Read-only: it may search, and change nothing.
            ${session.read_only && " Your own login is read-only."}
          </span>
        </label>
        <${Problem} error=${answer.error} />
        <div class="actions end">
          <button value="deny" ...${answering}>Deny</button>
          <button value="allow" class="primary" ...${answering}>Allow</button>
        </div>
        <p class="muted">You can disconnect it at any time in Settings, under Tokens and apps.</p>
      </form>
    </main>
  `;
}
