// What a view shows while it loads, when it fails, and when it has nothing.
import { html } from "../ui.js";

export const Problem = ({ error, children }) =>
  error &&
  html`<div class="problem" role="alert">
    <p>${error.message}</p>
    ${children}
  </div>`;

export const Empty = ({ heading, children }) => html`
  <div class="empty">
    <h2>${heading}</h2>
    <p>${children}</p>
  </div>
`;

// Calls `children` with the data once it is there.
export function Loaded({ from, remedy, children }) {
  if (from.error) {
    return html`
      <${Problem} error=${from.error}>
        <button onClick=${from.retry}>Try again</button>
        ${remedy}
      <//>
    `;
  }
  return from.data ? children(from.data) : html`<p class="loading" role="status">Loading…</p>`;
}
