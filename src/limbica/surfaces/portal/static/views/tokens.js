// The Settings that say who has access: tokens, and the apps that were connected.
import { request, useLoad, useMind, useTick } from "../api.js";
import { When } from "../parts/card.js";
import { NameChoice } from "../parts/choice.js";
import { DialogButton, Field } from "../parts/dialog.js";
import { Snippet } from "../parts/snippet.js";
import { Loaded } from "../parts/states.js";
import { html, useState } from "../ui.js";
import { destinationOf } from "./consent.js";

const REFRESH_MILLISECONDS = 4000; // These change without the entity changing.
const CONNECTIONS = "/api/connections";

function useList(url) {
  const version = `${useMind().version} ${useTick(REFRESH_MILLISECONDS)}`;
  return useLoad(() => request("GET", url), url, version);
}

export const Access = ({ route }) => html`
  ${useMind().session.admin && html`<${Tokens} route="${route}/tokens" />`} <${Apps} />
`;

function Row({ token, verb, route, ended, children }) {
  const name = token.name || token.id;
  const reach = token.admin ? "Whole workspace" : `${token.workspace}/${token.entity}`;
  return html`
    <li>
      <div>
        <p dir="auto">${name}</p>
        <p class="muted">
          ${token.oauth && `Connected through ${destinationOf(token.redirect_uri)} · `}
          ${reach}${token.read_only && ", read-only"} · <${When} date=${token.created} />
        </p>
      </div>
      <${DialogButton}
        label=${verb}
        name="${verb} ${name}"
        kind="danger"
        danger
        forReaders=${token.can_end}
        heading="${verb} “${name}”?"
        submit=${() => request("DELETE", `${route}/${token.id}`).then(ended)}
      >
        <p>${children}</p>
      <//>
    </li>
  `;
}

function Tokens({ route }) {
  const { session, workspace, entity } = useMind();
  const [created, setCreated] = useState(null);
  async function create({ read_only, admin, ...named }) {
    const flags = { read_only: Boolean(read_only), admin: Boolean(admin) };
    setCreated(await request("POST", route, { ...named, ...flags }));
  }
  const entities = session.reachable
    .filter((name) => name.startsWith(`${workspace}/`))
    .map((name) => name.split("/")[1]);
  const row = (token) => html`
    <${Row}
      key=${token.id}
      token=${token}
      verb="Revoke"
      route=${route}
      ended=${() => setCreated(null)}
    >
      Every client and browser that uses it is shut out at once, with the apps that they connected.
    <//>
  `;
  return html`
    <section class="panel">
      <div class="heading-row">
        <h2>Tokens</h2>
        <${DialogButton}
          label="New token"
          verb="Create"
          kind="primary"
          heading="New token"
          submit=${create}
        >
          <${Field} label="What it is for" name="name" placeholder="Laptop" />
          <${NameChoice}
            label="Entity"
            name="entity"
            noun="entity"
            value=${entity}
            options=${entities}
          />
          <label class="choice"><input type="checkbox" name="read_only" /> Read-only</label>
          <label class="choice"
            ><input type="checkbox" name="admin" /> Admin of the whole workspace</label
          >
        <//>
      </div>
      ${
        created &&
        html`
          <div class="notice" role="status">
            <p>Copy the token now. It is stored only as a hash, and cannot be shown again.</p>
            <${Snippet} label="the token" text=${created.token} />
          </div>
        `
      }
      <${Loaded} from=${useList(route)}>
        ${({ items }) => {
          const tokens = items.filter((one) => !one.oauth);
          return tokens.length
            ? html`<ul class="causes">
                ${tokens.map(row)}
              </ul>`
            : html`<p class="muted">
                None yet. A client needs one only to connect over the network.
              </p>`;
        }}
      <//>
    </section>
  `;
}

function Apps() {
  const row = (app) =>
    html`<${Row} key=${app.id} token=${app} verb="Disconnect" route=${CONNECTIONS}
      >It is shut out at once.<//
    >`;
  return html`
    <section class="panel">
      <h2>Connected apps</h2>
      <${Loaded} from=${useList(CONNECTIONS)}>
        ${({ items }) =>
          items.length
            ? html`<ul class="causes">
                ${items.map(row)}
              </ul>`
            : html`<p class="muted">None that this login allowed or administers.</p>`}
      <//>
    </section>
  `;
}
