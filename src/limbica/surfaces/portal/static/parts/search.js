// A search box that keeps its words in the address.
import { changeQuery } from "../router.js";
import { html, useEffect, useRef } from "../ui.js";

const TYPING_PAUSE = 250;

export function SearchBox({ label, value = "" }) {
  const input = useRef();
  const timer = useRef();
  useEffect(() => {
    if (document.activeElement !== input.current) input.current.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const search = (delay) => (event) => {
    event.preventDefault();
    clearTimeout(timer.current);
    timer.current = setTimeout(() => changeQuery({ q: input.current.value.trim() }), delay);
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
