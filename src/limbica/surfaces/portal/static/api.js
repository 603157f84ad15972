// Requests to the server, and the hooks that views load their data with.
import { shared } from "./turns.js";
import { createContext, useContext, useEffect, useRef, useState } from "./ui.js";

let csrf = null;

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(method, path, body) {
  const headers = { "Content-Type": "application/json", ...(csrf && { "X-CSRF-Token": csrf }) };
  let response;
  try {
    response = await fetch(path, { method, headers, body: body && JSON.stringify(body) });
  } catch {
    throw new ApiError("The server cannot be reached. Start it again with “limbica open”.", 0);
  }
  const reply = await response.json().catch(() => ({}));
  if (response.status === 401) dispatchEvent(new Event("logged-out"));
  if (!response.ok) {
    const message = reply.error?.message ?? `The server answered ${response.status}.`;
    throw new ApiError(message, response.status);
  }
  csrf = reply.csrf ?? csrf;
  return reply;
}

// { session, base, api, call, overview, version, changed }: the entity that is on show.
export const MindContext = createContext(null);
export const useMind = () => useContext(MindContext);

// Loads when `key` changes. When only `version` does, the old data stays up meanwhile.
export function useLoad(load, key, version) {
  const [state, setState] = useState({});
  const [attempt, setAttempt] = useState(0);
  const identity = JSON.stringify(key);
  useEffect(() => {
    let wanted = true;
    shared(() => wanted && load()).then(
      (data) => wanted && setState({ identity, data }),
      (error) => wanted && setState({ identity, error }),
    );
    return () => (wanted = false);
  }, [identity, version, attempt]);
  const current = state.identity === identity ? state : {};
  return { ...current, retry: () => setAttempt(attempt + 1) };
}

// An operation's result, kept up to date as the entity changes.
export function useOperation(name, args = {}) {
  const { api, call, version } = useMind();
  return useLoad(() => call(name, args), [api, name, args], version);
}

// Wraps something that a button does, with its progress and its failure.
export function useAction(action) {
  const [state, setState] = useState({});
  const running = useRef(false);
  async function run(event) {
    event?.preventDefault();
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action(event);
      setState({});
    } catch (error) {
      setState({ error });
    }
    running.current = false;
  }
  return { ...state, run };
}
