// The portal's frame: who is logged in, which entity is on show, and which view.
import { MindContext, request, useLoad, useMind, useTick } from "./api.js";
import { useVersion } from "./changes.js";
import { CATEGORIES } from "./kinds.js";
import { ActionButton } from "./parts/dialog.js";
import { Empty, Loaded } from "./parts/states.js";
import { navigate, useRoute, withQuery } from "./router.js";
import { foreignZone } from "./times.js";
import { alone } from "./turns.js";
import { html, render, useEffect, useState } from "./ui.js";
import { Activity } from "./views/activity.js";
import { Cards, WithSidebar } from "./views/cards.js";
import { Consent } from "./views/consent.js";
import { Feelings } from "./views/feelings.js";
import { Learned } from "./views/learned.js";
import { Login } from "./views/login.js";
import { BrainMap } from "./views/map.js";
import { MemoryPage } from "./views/memory.js";
import { Profile } from "./views/profile.js";
import { Settings } from "./views/settings.js";
import { Projects } from "./views/work.js";

const SESSION_REFRESH_MILLISECONDS = 4000; // It lists the entities, which come and go.
const VIEWS = {
  learned: { label: "Learned", View: Learned },
  projects: { label: "Projects", View: Projects },
  activity: { label: "Told", View: Activity },
  map: { label: "Brain map", View: BrainMap },
  feelings: { label: "Feelings", View: Feelings },
  settings: { label: "Settings", View: Settings },
};
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function Portal() {
  const route = useRoute();
  const refused = performance.getEntriesByType("navigation")[0]?.responseStatus === 401;
  const [loggedOut, setLoggedOut] = useState(refused || route.parts[0] === "login");
  useEffect(() => addEventListener("logged-out", () => setLoggedOut(true)), []);
  const session = useLoad(
    async () => (loggedOut ? null : request("GET", "/api/session")),
    loggedOut,
    useTick(SESSION_REFRESH_MILLISECONDS),
  );
  if (loggedOut) return html`<${Login} query=${route.query} />`;
  return html`<${Loaded} from=${{ ...session, error: !session.data && session.error }}
    >${(data) => html`<${location.pathname === "/consent" ? Consent : Frame} session=${data} route=${route} reloadSession=${session.retry} />`}<//
  >`;
}

function useTheme() {
  const current = () =>
    document.documentElement.dataset.theme || (prefersDark.matches ? "dark" : "light");
  const [theme, setTheme] = useState(current);
  useEffect(() => prefersDark.addEventListener("change", () => setTheme(current())), []);
  function switchTheme() {
    const other = theme === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = other;
    localStorage.setItem("limbica-theme", other);
    setTheme(other);
  }
  return { theme, switchTheme };
}

// The entity that the address names. Settings has it in its query.
function entityOf(session, { parts: [workspace, second, third], query }) {
  const inSettings = second === "settings" && !third;
  const own = `${session.workspace}/${session.entity}`;
  const choices = inSettings
    ? [`${workspace}/${query.entity}`, own, ...session.reachable]
    : [`${workspace}/${second}`];
  const isThere = (name) => session.reachable.includes(name) && name.startsWith(`${workspace}/`);
  const found = choices.find(isThere);
  return {
    name: found ?? own,
    inSettings,
    isKnown: Boolean(found) && (inSettings || (third ?? "mind") === "mind"),
  };
}

function Frame({ session, route, reloadSession }) {
  const [, , , page = "", id] = route.parts;
  const { name, inSettings, isKnown } = entityOf(session, route);
  const [workspace, entity] = name.split("/");
  const [api, base] = [`/api/families/${workspace}/entities/${entity}`, `/${name}/mind`];
  useEffect(() => {
    if (isKnown && route.parts.length === 2 && !inSettings) navigate(base, { replace: true });
  });
  const call = (operation, args = {}) => request("POST", `${api}/${operation}`, args);
  const { version, changed: refresh, offline } = useVersion(api);
  const changed = () => [refresh(), reloadSession()];
  const { data: overview } = useLoad(() => call("get_overview"), api, version);
  const [notice, tell] = useState(null);
  const where = { session, workspace, entity, api, base };
  const mind = { ...where, call, version, changed, overview, tell, ...useTheme() };
  const tab = inSettings ? "settings" : Object.hasOwn(VIEWS, page) ? page : "";
  useEffect(
    () => void (document.title = `${entity} · ${tab || page || "mind"} · Limbica`),
    [entity, tab, page],
  );
  return html`
    <${MindContext.Provider} value=${mind}>
      <${TopBar} tab=${tab} />
      ${offline && html`<p class="offline" role="alert">${offline.message}</p>`}
      <${View} key=${name} page=${isKnown ? tab || page : null} id=${id} query=${route.query} />
      ${foreignZone() && overview && tab !== "map" && html`<footer class="zone muted">Times are in ${foreignZone()}, the time zone of ${name}.</footer>`}
      ${notice && html`<${Notice} ...${notice} close=${() => tell(null)} />`}
    <//>
  `;
}

function View({ page, id, query }) {
  const { base } = useMind();
  if (Object.hasOwn(VIEWS, page)) return html`<${VIEWS[page].View} query=${query} />`;
  const category = CATEGORIES.find((one) => one.path === page);
  let content = html`<${Empty} heading="There is no such page"
    ><a href=${base}>Go to your memories</a><//
  >`;
  if (category)
    content = html`<${category.section ? Profile : Cards}
      key=${page}
      category=${category}
      query=${query}
    />`;
  if (page === "memory" && id) content = html`<${MemoryPage} id=${id} query=${query} />`;
  return html`<${WithSidebar} category=${category} query=${query}>${content}<//>`;
}

// What came of an action whose own page or row is gone.
const Notice = ({ error, text, undo, notReached = [], close }) => html`
  <aside class="toast panel" role=${error ? "alert" : "status"}>
    <div class="heading-row">
      <p><b>${error?.message ?? text}</b></p>
      ${undo && html`<${ActionButton} label="Undo" act=${() => undo().then(close)} />`}
      <button class="quiet" onClick=${close}>Dismiss</button>
    </div>
    ${
      notReached.length > 0 &&
      html`<p class="muted">Its words may still be in:</p>
        <ul class="muted">
          ${notReached.map((place) => html`<li>${place}</li>`)}
        </ul>`
    }
  </aside>
`;

async function logOut(tell) {
  try {
    await request("POST", "/logout", {});
  } catch (error) {
    if (error.status !== 401)
      return tell({ error: new Error(`You are still logged in. ${error.message}`) });
  }
  dispatchEvent(new Event("logged-out")); // Ends the polling while the next page loads.
  location.assign("/login");
}

function TopBar({ tab }) {
  const { session, workspace, entity, base, theme, switchTheme, tell } = useMind();
  const addressOf = (view, [inWorkspace, name]) =>
    view === "settings"
      ? withQuery(`/${inWorkspace}/settings`, { entity: name })
      : [`/${inWorkspace}/${name}/mind`, view].filter(Boolean).join("/");
  const link = ([view, { label }]) =>
    html`<a href=${addressOf(view, [workspace, entity])} aria-current=${view === tab && "page"}
      >${label}</a
    >`;
  const option = (name) =>
    html`<option value=${name.replace(new RegExp(`^${workspace}/`), "")}>
      ${name.replace("/", " / ")}
    </option>`;
  const switchEntity = ({ target: { value } }) =>
    navigate(
      addressOf(
        tab === "settings" ? "" : tab,
        value.includes("/") ? value.split("/") : [workspace, value],
      ),
    );
  return html`
    <header class="top">
      <button class="skip" onClick=${() => document.querySelector("main").focus()}>
        Skip to the content
      </button>
      <a class="brand" href=${base}>Limbica</a>
      <select aria-label="Entity" value=${entity} onChange=${switchEntity}>
        ${session.reachable.map(option)}
      </select>
      <nav class="segments wrapping" aria-label="Views">
        ${Object.entries({ "": { label: "Cards" }, ...VIEWS }).map(link)}
      </nav>
      <div class="actions">
        ${session.read_only && html`<span class="muted">Read-only</span>`}
        <button
          class="quiet theme"
          aria-label="Switch to the ${theme === "dark" ? "light" : "dark"} theme"
          onClick=${switchTheme}
        ></button>
        <button class="quiet" onClick=${() => alone(() => logOut(tell))}>Log out</button>
      </div>
    </header>
  `;
}

render(html`<${Portal} />`, document.getElementById("app"));
