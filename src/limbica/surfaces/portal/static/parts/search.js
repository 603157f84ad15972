// A search box that keeps its words in the address.
import { changeQuery } from "../router.js";
import { html, useEffect, useRef } from "../ui.js";

const TYPING_PAUSE = 250;

// A new search also sets `cleared`. Enter on the same words calls `again`.
export function SearchBox({ label, name = "q", value = "", cleared, again }) {
  const input = useRef();
  const timer = useRef();
  useEffect(() => {
    if (document.activeElement !== input.current) input.current.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const search = (delay) => (event) => {
    event.preventDefault();
    clearTimeout(timer.current);
    const words = input.current.value.trim();
    if (again && !delay && words === value) return again();
    timer.current = setTimeout(() => changeQuery({ [name]: words, ...cleared }), delay);
  };
  return html`
    <form class="search" role="search" onSubmit=${search(0)}>
      <input
        ref=${input}
        type="search"
        aria-label=${label}
        aria-keyshortcuts="/"
        placeholder=${label}
        maxlength="10000"
        onInput=${search(TYPING_PAUSE)}
      />
    </form>
  `;
}

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    document.querySelector(".search input")?.focus();
  }
});
