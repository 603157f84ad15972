// The address is the state: every view, filter and memory has a URL of its own.
import { useEffect, useState } from "./ui.js";

function read() {
  const parts = location.pathname.split("/").filter(Boolean);
  return { parts, query: Object.fromEntries(new URLSearchParams(location.search)) };
}

export function navigate(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function withQuery(path, query) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return search.size ? `${path}?${search}` : path;
}

export function changeQuery(changes, options = { replace: true }) {
  navigate(withQuery(location.pathname, { ...read().query, ...changes }), options);
}

function followLink(event) {
  const link = event.target.closest?.("a[href^='/']:not([download])");
  if (!link || event.button || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  const leaves = link.pathname !== location.pathname;
  navigate(link.getAttribute("href"));
  if (leaves) {
    scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  }
}

export function useRoute() {
  const [route, setRoute] = useState(read);
  useEffect(() => {
    addEventListener("popstate", () => setRoute(read()));
    addEventListener("click", followLink);
  }, []);
  return route;
}
