// Settings: connecting a client, tokens, and the AI providers.
import { request, useAction, useLoad, useMind, useTick } from "../api.js";
import { counted } from "../format.js";
import { DialogButton, Field } from "../parts/dialog.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { withQuery } from "../router.js";
import { html, useState } from "../ui.js";
import { quoted } from "../wording.js";
import { Connect, HostsAndFolders } from "./machine.js";
import { Access } from "./tokens.js";

const REFRESH_MILLISECONDS = 4000; // These change without the entity changing.
const TABS = {
  connect: { label: "Connect a client", View: Connect },
  hosts: { label: "Hosts and folders", View: HostsAndFolders },
  tokens: { label: "Tokens and apps", View: Access },
  providers: { label: "AI providers", View: Providers, adminOnly: true },
};

export function Settings({ query }) {
  const { session, workspace, entity } = useMind();
  const current = Object.hasOwn(TABS, query.tab ?? "") ? query.tab : "connect";
  const { View, adminOnly } = TABS[current];
  return html`
    <main tabindex="-1" class="settings">
      <h1>Settings</h1>
      <nav class="segments wrapping" aria-label="Settings">
        ${Object.entries(TABS).map(
          ([tab, { label }]) => html`
            <a
              href=${withQuery(`/${workspace}/settings`, { tab, entity })}
              aria-current=${tab === current && "page"}
              >${label}</a
            >
          `,
        )}
      </nav>
      ${
        adminOnly && !session.admin
          ? html`
              <${Empty} heading="This needs an admin login">
                Run “limbica open” on the server, or log in with a token from “limbica token create
                --admin”.
              <//>
            `
          : html`<${View} route="/api/families/${workspace}" />`
      }
    </main>
  `;
}

function Providers({ route }) {
  const { session, version, changed } = useMind();
  const url = `${route}/integrations/openai/`;
  const key = useLoad(
    () => request("GET", url),
    url,
    `${version} ${useTick(REFRESH_MILLISECONDS)}`,
  );
  const [checked, setChecked] = useState(null); // What OpenAI said to the key that was just saved.
  const save = useAction(async ({ target }) => {
    await request("POST", url, { api_key: target.elements.api_key.value.trim() });
    target.reset();
    setChecked((await request("POST", `${url}check`)).problem);
    changed();
  });
  const problem = key.data?.configured && (key.data.problem ?? checked);
  const waiting = `${counted(key.data?.pending ?? 0, "memory waits", "memories wait")} to be embedded.`;
  return html`
    <section class="panel">
      <h2>OpenAI</h2>
      <p>
        ${
          session.embedder === "openai"
            ? "This server embeds with OpenAI. With a key here, this workspace's new memories are billed to it."
            : "This server embeds with its local model, and sends nothing away."
        }
        ${" "}A key is used only with <code>LIMBICA_EMBEDDER=openai</code>. It is stored encrypted.
      </p>
      <${Loaded} from=${key}>
        ${({ configured, last6 }) =>
          configured
            ? html`
                <div class="heading-row notice">
                  <p>
                    ${save.busy ? "Checking the key" : problem ? "A key that does not work" : "Saved key"},
                    ending in <code>${last6}</code>
                  </p>
                  <${DialogButton}
                    label="Remove"
                    kind="danger"
                    danger
                    heading="Remove the key?"
                    submit=${() => request("DELETE", url)}
                  >
                    <p>With the OpenAI embedder, the platform's key is used instead.</p>
                  <//>
                </div>
              `
            : html`<p class="muted">No key is saved.</p>`}
      <//>
      <${Problem} error=${problem && { message: `${problem} ${waiting}` }} />
      ${key.data?.search_problem && html`<p class="notice">${quoted(key.data.search_problem)}</p>`}
      ${
        !session.read_only &&
        html`
          <form class="inline" onSubmit=${save.run}>
            <${Field} label="API key" name="api_key" type="password" placeholder="sk-…" required />
            <button class="primary" disabled=${save.busy}>Save key</button>
          </form>
        `
      }
      <${Problem} error=${save.error} />
    </section>
  `;
}
