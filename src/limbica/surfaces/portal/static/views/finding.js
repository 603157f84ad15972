// Finding a phrase in a conversation, and stepping from one match to the next.
import { useLoad, useMind } from "../api.js";
import { count } from "../format.js";
import { SearchBox } from "../parts/search.js";
import { Problem } from "../parts/states.js";
import { changeQuery } from "../router.js";
import { html } from "../ui.js";

// The address has the phrase in `find`, and the number of the match in `match`.
export function useMatches(id, { find, match }) {
  const { api, call, version } = useMind();
  const load = async () => (find ? call("find_in_conversation", { id, phrase: find }) : null);
  const { data, error } = useLoad(load, [api, id, find], version);
  const total = data?.items.length ?? 0;
  const place = Math.min(Math.max(Number.parseInt(match, 10) || 1, 1), total);
  return { phrase: find, data, error, total, place, current: data?.items[place - 1] };
}

export function FindBar({ matches: { phrase, data, error, total, place } }) {
  const step = (by) => total && changeQuery({ match: ((place - 1 + by + total) % total) + 1 });
  const where = `${count(place)} of ${data?.partial ? "the first " : ""}${count(total)}`;
  return html`
    <div class="find">
      <${SearchBox}
        label="Find in this conversation"
        name="find"
        value=${phrase}
        cleared=${{ match: "" }}
        again=${() => step(1)}
      />
      <span class="muted" aria-live="polite">${data && (total ? where : "No match")}</span>
      ${
        total > 0 &&
        html`<button onClick=${() => step(-1)}>Previous</button>
          <button onClick=${() => step(1)}>Next</button>`
      }
    </div>
    <${Problem} error=${error} />
  `;
}
