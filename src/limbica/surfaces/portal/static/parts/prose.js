// A message's text, with the little Markdown that assistants write. It never becomes markup.
import { count } from "../format.js";
import { html, useMemo, useState } from "../ui.js";

const FOLDED_CHARACTERS = 1400;
const UNFOLDED_AT_ONCE = 50_000;
const FENCE = /^\s*```/;
const INLINE = /(`[^`]+`|\*\*[^*\s][^*]*\*\*)/;

export function inline(line) {
  return line.split(INLINE).map((part, place) => {
    if (place % 2 === 0) return part;
    if (part[0] === "`") return html`<code>${part.slice(1, -1)}</code>`;
    return html`<b>${inline(part.slice(2, -2))}</b>`;
  });
}

// Where the longest piece of a search's excerpt stands in the text, or -1.
function locate(text, excerpt = "") {
  const pieces = excerpt.split(/\n|…/).flatMap((line) => [line, line.replace(/^[^:]{1,60}: /, "")]);
  const found = pieces
    .map((piece) => piece.trim())
    .filter((piece) => piece.length > 8 && text.includes(piece));
  return found.length ? text.indexOf(found.toSorted((a, b) => b.length - a.length)[0]) : -1;
}

// The server counts code points, and JavaScript counts UTF-16 units.
export const spanIn = (text, { start, end }) =>
  [start, end].map((points) => [...text.slice(0, 2 * points)].slice(0, points).join("").length);

export const marked = (text, start, end) =>
  html`${text.slice(0, start)}<mark>${text.slice(start, end)}</mark>${text.slice(end)}`;

function lines(text, from, to, hit, span) {
  let isCode = text.slice(0, from).split(/^\s*```/m).length % 2 === 0;
  let at = from;
  return text
    .slice(from, to)
    .split("\n")
    .map((line) => {
      const isHit = hit >= at && hit <= at + line.length;
      const [start, end] = span?.map((place) => place - at) ?? [];
      at += line.length + 1;
      if (start < line.length && end > 0) {
        if (FENCE.test(line)) isCode = !isCode;
        return html`<p class=${isCode ? "code" : ""} dir="auto">
          ${marked(line, Math.max(start, 0), end)}
        </p>`;
      }
      if (FENCE.test(line)) return void (isCode = !isCode);
      const heading = !isCode && line.match(/^#{1,6} (.*)/);
      const kind = isCode ? "code" : heading ? "heading" : line.trim() ? "" : "gap";
      const content = isCode ? line || " " : inline(heading?.[1] ?? line);
      return html`<p class="${kind} ${isHit ? "hit" : ""}" dir="auto">${content}</p>`;
    });
}

// A long text is folded, around the match or the excerpt if it has one.
export function Prose({ text, excerpt, match }) {
  const [unfolded, setUnfolded] = useState({ before: 0, after: 0 });
  return useMemo(() => {
    const span = match && spanIn(text, match);
    const isLong = text.includes("\n") || text.length > FOLDED_CHARACTERS;
    const hit = span?.[0] ?? (isLong ? locate(text, excerpt) : -1);
    const start = hit < FOLDED_CHARACTERS ? 0 : hit - FOLDED_CHARACTERS / 2;
    const from = Math.max(start - unfolded.before, 0);
    const end = Math.max(hit, 0) + FOLDED_CHARACTERS + unfolded.after;
    const to = end > text.length - FOLDED_CHARACTERS / 4 ? text.length : end;
    const unfold = (side, hidden, words) =>
      hidden > 0 &&
      html`<button
        type="button"
        class="link"
        onClick=${() => setUnfolded({ ...unfolded, [side]: unfolded[side] + UNFOLDED_AT_ONCE })}
      >
        ${count(hidden)} characters ${words}. Show
      </button>`;
    return html`
      <div class="said">
        ${unfold("before", from, "come before")} ${lines(text, from, to, hit, span)}
        ${unfold("after", text.length - to, "follow")}
      </div>
    `;
  }, [text, excerpt, match?.start, match?.end, unfolded]);
}
