// What a view shows while it loads, when it fails, and when it has nothing.
import { html } from "../ui.js";
import { quoted } from "../wording.js";

export const Problem = ({ error, children }) =>
  error &&
  html`<div class="problem" role="alert">
    <p>${quoted(error.message)}</p>
    ${children}
  </div>`;

export const Empty = ({ heading, children }) => html`
  <div class="empty">
    <h2>${heading}</h2>
    <p>${children}</p>
  </div>
`;

// Calls `children` with the data once it is there.
export function Loaded({ from: { data, error, retry }, remedy, children }) {
  const isSaidAlready = data && error?.status === 0; // The frame says that the server is away.
  return html`
    <${Problem} error=${!isSaidAlready && error}>
      ${error?.status !== 404 && html`<button onClick=${retry}>Try again</button>`} ${remedy}
    <//>
    ${data ? children(data) : !error && html`<p class="loading" role="status">Loading…</p>`}
  `;
}
