// The Settings that concern machines: connecting a client, connected hosts, and folder rules.
import { request, useLoad, useMind, useTick } from "../api.js";
import { Snippet } from "../parts/snippet.js";
import { Empty, Loaded, Problem } from "../parts/states.js";
import { html } from "../ui.js";
import { quoted } from "../wording.js";

const REFRESH_MILLISECONDS = 4000;

const useMachine = () =>
  useLoad(() => request("GET", "/api/machine"), "machine", useTick(REFRESH_MILLISECONDS));

export function Connect() {
  const { session, workspace, entity } = useMind();
  const name = `${workspace}/${entity}`;
  return html`
    <${Loaded} from=${useMachine()}>
      ${({ hosts, command, address, uses_postgres }) => html`
        ${
          command &&
          html`<section class="panel">
            <h2>On the machine that runs Limbica</h2>
            <p class="muted">
              Each command registers ${name} with one client, and keeps its other settings.
              Add${" "}
              <code>--capture</code> to have it remember and learn from your sessions.
              ${uses_postgres && html` Run it where <code>LIMBICA_DATABASE_URL</code> is set as for this server.`}
            </p>
            ${Object.entries(hosts).map(
              ([host, label]) =>
                html`<h3>${label}</h3>
                  <${Snippet} label=${label} text="${command} --entity ${name} install ${host}" />`,
            )}
          </section>`
        }
        <section class="panel">
          <h2>On another machine</h2>
          ${
            address
              ? html`
                  <p class="muted">
                    Install Limbica there, and run this with a token for ${name}. In place of
                    claude-code it takes${" "}
                    ${Object.keys(hosts)
                      .filter((host) => host !== "claude-code")
                      .join(", ")}.
                  </p>
                  <${Snippet}
                    label="the commands"
                    text=${`export LIMBICA_URL=${address}\nexport LIMBICA_TOKEN=YOUR_TOKEN\nlimbica --entity ${name} install claude-code`}
                  />
                `
              : html`
                  <p class="muted">
                    This server listens only on its own machine. Stop it and start it like this, and
                    this page then gives the address. Beyond a network that you trust, put HTTPS in
                    front.
                  </p>
                  <${Snippet}
                    label="the command"
                    text="${command ?? "limbica"} serve --host 0.0.0.0 --port ${location.port || 80}"
                  />
                `
          }
        </section>
        <section class="panel">
          <h2>claude.ai, ChatGPT and other MCP clients</h2>
          <p class="muted">
            Add this address as a connector. It sends you back here to allow it. A client without
            OAuth takes the header <code>Authorization: Bearer YOUR_TOKEN</code> instead.
            ${!session.public_url && html` claude.ai and ChatGPT also need the server to have a public HTTPS address, in <code>LIMBICA_PUBLIC_URL</code>.`}
          </p>
          <${Snippet} label="the address" text="${session.public_url ?? location.origin}/mcp" />
        </section>
      `}
    <//>
  `;
}

export function HostsAndFolders() {
  const machine = useMachine();
  if (!useMind().session.owner)
    return html`<${Empty} heading="This is for the store's owner"
      >Run “limbica open” on the server.<//
    >`;
  return html`
    <${Loaded} from=${machine}>
      ${({ hosts, installs = [], folder_rules: rules = [], problem }) => html`
        <${Problem} error=${problem && { message: problem }} />
        <section class="panel">
          <h2>Connected hosts</h2>
          <ul class="causes">
            ${installs.map((install) => html`<${Host} title=${hosts[install.host]} ...${install} />`)}
          </ul>
          <p class="muted">
            ${!installs.length && "None on this machine. "}Change them with${" "}
            <code>limbica install</code>${" "} and <code>limbica uninstall</code>.
          </p>
        </section>
        <section class="panel">
          <h2>Folder rules</h2>
          <ul class="causes">
            ${rules.map((rule) => html`<${Rule} ...${rule} />`)}
          </ul>
          <p class="muted">
            ${!rules.length && "No folder has a rule. "}A rule covers a folder and all below it. Set
            one with <code>limbica folder PATH --private</code> or <code>--ignore</code>.
          </p>
        </section>
      `}
    <//>
  `;
}

const Host = ({ title, host, entity, folder, capture, reminders, fault }) => html`
  <li>
    <div>
      <p><b>${title ?? host}</b> <code class="muted">${folder}</code></p>
      <ul class="chips">
        <li class="project">${entity}</li>
        ${fault?.status === "problem" && html`<li class="warning">Not working</li>`}
        <li class=${capture ? "up" : ""}>${capture ? "Captures sessions" : "No capture"}</li>
        <li class=${reminders ? "up" : ""}>${reminders ? "Gives reminders" : "No reminders"}</li>
      </ul>
      ${fault && html`<p class="muted">${quoted(fault.message)}</p>`}
    </div>
  </li>
`;

const Rule = ({ folder, ignore, private: isPrivate, entity, project }) => html`
  <li>
    <div>
      <p><code>${folder}</code></p>
      <ul class="chips">
        ${ignore && html`<li class="warning">Never captured</li>`}
        ${isPrivate && html`<li class="warning">Private</li>`}
        ${entity && html`<li>Goes to the entity ${entity}</li>`}
        ${project && html`<li class="project">Goes to the project ${project}</li>`}
      </ul>
    </div>
  </li>
`;
