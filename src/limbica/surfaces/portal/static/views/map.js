// The brain map: memories placed by meaning, with a legend, search and the memory that is open.
import { useLoad, useMind, useOperation } from "../api.js";
import { colourOf, count, counted } from "../format.js";
import { EVERYTHING, KINDS } from "../kinds.js";
import { SearchBox } from "../parts/search.js";
import { Empty, Loaded } from "../parts/states.js";
import { changeQuery } from "../router.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../ui.js";
import { MapCanvas } from "./map-canvas.js";
import { Memory } from "./memory.js";

const PROJECT_COLOURS = ["moment", "decision", "wisdom", "trace", "insight", "session"];
const LISTED_MATCHES = 6;
const LIVE_UP_TO = 2000; // A larger map is too costly to lay out again at every change.

export function BrainMap({ query }) {
  const { api, call, version } = useMind();
  const [live, setLive] = useState(true);
  const map = useLoad(() => call("get_map"), api, live ? version : 0);
  useEffect(() => setLive((map.data?.nodes.length ?? 0) <= LIVE_UP_TO), [map.data]);
  return html`
    <main tabindex="-1" class="map">
      <h1 class="unseen">Brain map</h1>
      <${Loaded} from=${map}>
        ${(data) =>
          data.nodes.length
            ? html`<${Explorer} map=${data} query=${query} reload=${map.retry} />`
            : html`<${Empty} heading="Nothing to map yet">${EVERYTHING.empty}<//>`}
      <//>
    </main>
  `;
}

// The legend's entries. Each node belongs to the first one that takes it.
function groupsOf(nodes, byProject) {
  if (!byProject) {
    const used = EVERYTHING.types.filter((type) => nodes.some((node) => node.type === type));
    return used.map((type) => ({
      label: KINDS[type].label,
      hue: `--${type}`,
      takes: (node) => node.type === type,
    }));
  }
  const sizes = new Map();
  for (const { project } of nodes) if (project) sizes.set(project, (sizes.get(project) ?? 0) + 1);
  const largest = [...sizes.keys()].sort((one, other) => sizes.get(other) - sizes.get(one));
  return [
    ...largest.slice(0, PROJECT_COLOURS.length).map((project, place) => ({
      label: project,
      hue: `--${PROJECT_COLOURS[place]}`,
      takes: (node) => node.project === project,
    })),
    {
      label: largest.length > PROJECT_COLOURS.length ? "Other or none" : "No project",
      hue: "--muted",
      takes: () => true,
    },
  ];
}

// Memories that hold the words, after those that search finds by meaning.
function useMatches(nodes, words) {
  const { api, call } = useMind();
  const search = () =>
    call("browse_memories", { types: EVERYTHING.types, query: words, limit: 30 });
  const { data } = useLoad(async () => (words ? search() : null), [api, words]);
  return useMemo(() => {
    if (!words) return null;
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const meant = (data?.items ?? [])
      .filter(({ hit }) => hit.match === "strong")
      .map(({ id }) => byId.get(id));
    const worded = nodes.filter((node) => node.text.toLowerCase().includes(words.toLowerCase()));
    return new Set([...meant.filter(Boolean), ...worded]);
  }, [nodes, words, data]);
}

function extentOf({ nodes, links, total }) {
  const part = total > nodes.length ? `Showing the newest ${count(nodes.length)} of ` : "";
  const memories = counted(total, "memory", "memories");
  return `${part}${memories} and ${counted(links.length, "link", "links")}`;
}

function Explorer({ map, query, reload }) {
  const { theme } = useMind();
  const element = useRef();
  const canvas = useRef();
  const [hidden, setHidden] = useState([]);
  const byProject = query.colour === "project";
  const groups = useMemo(() => groupsOf(map.nodes, byProject), [map, byProject]);
  const matches = useMatches(map.nodes, query.q);
  const open = (id) => changeQuery({ memory: id }, { replace: false });
  useLayoutEffect(() => {
    canvas.current = new MapCanvas(element.current, (node) => open(node?.id));
    return () => canvas.current.destroy();
  }, []);
  useLayoutEffect(() => {
    const colours = new Map(
      groups.map((group) => [group, !hidden.includes(group.label) && colourOf(group.hue)]),
    );
    const colourFor = (node) => colours.get(groups.find((group) => group.takes(node)));
    canvas.current.show(map, { colourFor, matches, openId: query.memory });
  }, [map, groups, hidden, matches, query.memory, theme]);

  const toggle = (label) =>
    setHidden(hidden.includes(label) ? hidden.filter((one) => one !== label) : [...hidden, label]);
  const colourBy = (name, label) => html`
    <button
      aria-pressed=${byProject === (name === "project")}
      onClick=${() => changeQuery({ colour: name })}
    >
      ${label}
    </button>
  `;
  return html`
    <div class="map-tools panel">
      <${SearchBox} label="Search the map" value=${query.q} />
      ${matches && html`<${Matches} matches=${[...matches]} open=${open} />`}
      <div class="segments" role="group" aria-label="Colour by">
        ${colourBy("", "By type")}${colourBy("project", "By project")}
      </div>
      <div class="legend" role="group" aria-label="Legend">
        ${groups.map(
          ({ label, hue }) => html`
            <button
              aria-pressed=${!hidden.includes(label)}
              style=${{ "--hue": `var(${hue})` }}
              onClick=${() => toggle(label)}
            >
              ${label}
            </button>
          `,
        )}
      </div>
      <p class="muted" role="status">${extentOf(map)}</p>
    </div>
    <div class="map-field">
      <canvas
        ref=${element}
        tabindex="0"
        role="img"
        aria-label="Map of memories. Arrow keys move it; plus and minus zoom."
      ></canvas>
      <div class="zoom segments">
        <button aria-label="Zoom in" onClick=${() => canvas.current.zoom(1.5)}>+</button>
        <button aria-label="Zoom out" onClick=${() => canvas.current.zoom(1 / 1.5)}>−</button>
        <button onClick=${() => canvas.current.fit()}>Fit</button>
      </div>
    </div>
    ${query.memory && html`<${OpenMemory} id=${query.memory} close=${() => open("")} reload=${reload} />`}
  `;
}

const Matches = ({ matches, open }) => html`
  <p class="muted" role="status">
    ${matches.length ? `${count(matches.length)} found` : "Nothing matches. Try other words."}
  </p>
  <ul class="matches">
    ${matches
      .slice(0, LISTED_MATCHES)
      .map(
        (node) =>
          html`<li>
            <button class="quiet" dir="auto" onClick=${() => open(node.id)}>${node.text}</button>
          </li>`,
      )}
  </ul>
`;

function OpenMemory({ id, close, reload }) {
  const { base } = useMind();
  const memory = useOperation("get_memory", { id });
  const released = () => [close(), reload()];
  return html`
    <aside class="map-memory" aria-label="Open memory">
      <div class="actions end">
        <a class="button" href="${base}/memory/${id}">Open its page</a>
        <button onClick=${close}>Close</button>
      </div>
      <${Loaded} from=${memory}
        >${(data) => html`<${Memory} memory=${data} heading="h2" released=${released} />`}<//
      >
    </aside>
  `;
}
