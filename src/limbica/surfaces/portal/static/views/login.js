// Logging in with a token. A login link needs no form: the server follows it.
import { request, useAction } from "../api.js";
import { Field } from "../parts/dialog.js";
import { Orb } from "../parts/mood.js";
import { Problem } from "../parts/states.js";
import { html } from "../ui.js";

const AT_REST = { valence: 0.3, arousal: 0.4, connection: 0.6 };

export function Login({ query }) {
  const logIn = useAction(async ({ target }) => {
    const session = await request("POST", "/login", { token: target.elements.token.value.trim() });
    if (location.pathname === "/login")
      location.assign(`/${session.workspace}/${session.entity}/mind`);
    else location.reload();
  });
  const staleLink = query.code && { message: "That link has been used, or is too old." };
  return html`
    <main class="login">
      <form class="panel" onSubmit=${logIn.run}>
        <${Orb} dimensions=${AT_REST} />
        <h1>Limbica</h1>
        <p class="muted">
          Run <code>limbica open</code> in a terminal to come straight in, or give a token.
        </p>
        <${Field}
          label="Token"
          name="token"
          type="password"
          placeholder="lmb_…"
          required
          autofocus
        />
        <${Problem} error=${logIn.error ?? staleLink} />
        <button class="primary wide" disabled=${logIn.busy}>Log in</button>
      </form>
    </main>
  `;
}
