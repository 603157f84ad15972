// The reader of a conversation. It loads only a stretch of it, so a long one opens as fast.
import { useLoad, useMind } from "../api.js";
import { counted, shortened } from "../format.js";
import { Consequences } from "../parts/consequences.js";
import { DialogButton, Field, Question, asTyped, changedMeanwhile } from "../parts/dialog.js";
import { Prose, marked, spanIn } from "../parts/prose.js";
import { Loaded } from "../parts/states.js";
import { changeQuery, keep, useKept } from "../router.js";
import { clockOf, dayOf, foreignZone, fullDate, wallTime } from "../times.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { releaseNotice } from "./releasing.js";

const FIRST_CHARACTERS = 6000;
const STEP_CHARACTERS = 20_000;
const OPEN_ACTIONS = 4;
const ACTIONS = { wrote: "Wrote", ran: "Ran", failed: "Failed" };

async function loadStretch(call, { id, length }, message, { before, after }) {
  const from = (offset, max_chars) =>
    call("get_conversation", { id, as_messages: true, offset, max_chars });
  const around = (n) =>
    call("get_conversation", { id, around: n, context_chars: FIRST_CHARACTERS });
  let [middle, isMissing] = [null, false];
  if (message === "last")
    middle = await from(Math.max(length - FIRST_CHARACTERS, 0), FIRST_CHARACTERS);
  else if (message) {
    middle = await around(message).catch((error) => {
      if (error.status !== 404) throw error;
      isMissing = true;
    });
  }
  middle ??= await from(0, FIRST_CHARACTERS);
  const start = middle.messages[0]?.offset ?? 0;
  const [earlier, later] = await Promise.all([
    before && start && from(Math.max(start - before, 0), Math.min(before, start)),
    after && middle.next_offset && from(middle.next_offset, after),
  ]);
  const pages = [earlier, middle, later].filter(Boolean);
  const byNumber = new Map(pages.flatMap((page) => page.messages.map((one) => [one.n, one])));
  return {
    messages: [...byNumber.values()],
    hasLater: pages.at(-1).next_offset !== null,
    isMissing,
  };
}

// `message` is the number to open at, or "last". A `preview` has no buttons that change anything.
export function Reader({ memory, message, match, preview }) {
  const { api, call, version } = useMind();
  const [reach, setReach] = useKept(`reach in ${memory.id}`, { before: 0, after: 0 });
  const stretch = useLoad(
    () => loadStretch(call, memory, message, reach),
    [api, memory.id, message],
    `${version} ${reach.before} ${reach.after} ${message === "last" && memory.length}`,
  );
  const list = useRef();
  useLayoutEffect(() => {
    if (!stretch.data || !message || history.state?.wasRevealed) return;
    keep({ wasRevealed: true }); // After Back, the place that was being read counts instead.
    const wanted = [".hit", ".target", ".turn:last-child"].map((one) =>
      list.current.querySelector(one),
    );
    const target = wanted.find(Boolean);
    const isTall = target?.offsetHeight > innerHeight * 0.6;
    if (!stretch.data.isMissing) target?.scrollIntoView({ block: isTall ? "start" : "center" });
  }, [Boolean(stretch.data)]);
  useLayoutEffect(() => {
    if (match) list.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [Boolean(stretch.data), JSON.stringify(match)]);
  // Earlier messages come in above, and must not push away the one that is being read.
  const anchor = useRef(null);
  useLayoutEffect(() => {
    const { turn, top } = anchor.current || {};
    if (!turn || turn === list.current?.querySelector(".bubble")) return;
    scrollBy(0, turn.getBoundingClientRect().top - top);
    anchor.current = null;
  }, [stretch.data]);
  const widen = (side) => () => {
    const turn = side === "before" && !preview && list.current.querySelector(".bubble");
    anchor.current = turn && { turn, top: turn.getBoundingClientRect().top };
    setReach({ ...reach, [side]: reach[side] + STEP_CHARACTERS });
  };
  const jump = (label, to) =>
    !preview &&
    html`<button class="quiet" onClick=${() => changeQuery({ message: to, find: "", match: "" })}>
      ${label}
    </button>`;
  return html`
    <${Loaded} from=${stretch}>
      ${({ messages, hasLater, isMissing }) => html`
        ${isMissing && html`<p class="notice">Message ${message} was forgotten. This is the start.</p>`}
        ${
          messages[0]?.offset > 0 &&
          html`<div class="actions edge">
            <button type="button" onClick=${widen("before")}>Show earlier messages</button>
            ${jump("Go to the start", "")}
          </div>`
        }
        <ol class="transcript" ref=${list} aria-label="Messages">
          ${messages.map(
            (one, place) => html`
              <${Turn}
                key=${one.n}
                id=${memory.id}
                message=${one}
                opensDay=${!place || dayOf(one.date) !== dayOf(messages[place - 1].date)}
                isTarget=${one.n === message}
                match=${one.n === match?.message ? match : undefined}
                preview=${preview}
              />
            `,
          )}
        </ol>
        ${!messages.length && html`<p class="muted">No message is left.</p>`}
        ${
          hasLater &&
          html`<div class="actions edge">
            <button type="button" onClick=${widen("after")}>Read on</button>
            ${jump("Go to the end", "last")}
          </div>`
        }
      `}
    <//>
  `;
}

function Turn({ id, message, opensDay, isTarget, match, preview }) {
  const { n, role, speaker, date, text, actions = [] } = message;
  return html`
    <li class="turn ${role} ${isTarget ? "target" : ""}" data-n=${n}>
      ${opensDay && html`<p class="day">${[dayOf(date), foreignZone(date)].filter(Boolean).join(" · ")}</p>`}
      <div class="bubble">
        <header>
          <b dir="auto">${speaker}</b>
          <time datetime=${date} title=${fullDate(date)}>${clockOf(date)}</time>
          ${!preview && html`<${TurnButtons} id=${id} message=${message} />`}
        </header>
        ${text && html`<${Prose} text=${text} excerpt=${isTarget ? history.state?.excerpt : undefined} match=${match?.action === null ? match : undefined} />`}
        ${actions.length > 0 && html`<${Actions} actions=${actions} open=${isTarget} match=${match} />`}
      </div>
    </li>
  `;
}

function Actions({ actions, open, match }) {
  const list = html`
    <ul class="agent-actions">
      ${actions.map(
        ({ kind, text }, place) =>
          html`<li class=${kind}>
            <span>${ACTIONS[kind]}</span>
            <code>${match?.action === place ? marked(text, ...spanIn(text, match)) : text}</code>
          </li>`,
      )}
    </ul>
  `;
  if (open || actions.length <= OPEN_ACTIONS) return list;
  const failures = actions.filter(({ kind }) => kind === "failed").length;
  const summary = [counted(actions.length - failures, "action", "actions")];
  if (failures) summary.push(`${failures} failed`);
  return html`<details>
    <summary>${summary.join(", ")}</summary>
    ${list}
  </details>`;
}

function TurnButtons({ id, message }) {
  const { call, tell } = useMind();
  const { n, speaker, text, date } = message;
  async function save(values, { opened, confirmed }) {
    const changes = {};
    if (values.text !== asTyped(opened.text)) changes.text = values.text;
    if (values.date !== wallTime(opened.date)) changes.date = values.date;
    if (changes.text?.trim() === "") throw new Error("The text is blank. To erase it, use Forget.");
    if (changes.text && !confirmed) {
      const [now] = (
        await call("get_conversation", { id, around: n, context_chars: 1 })
      ).messages.filter((one) => one.n === n);
      const { memories } = await call("preview_erasure", {
        name: "update_message",
        arguments: { id, message: n, ...changes },
      });
      const lost = memories.map((memory) => `• ${memory.text}`).join("\n");
      const loss = lost && `These rest on words that would be gone, and are erased:\n\n${lost}`;
      if (now.text !== opened.text)
        throw changedMeanwhile("The message", `${shortened(now.text, 2000)}\n\n${loss}`.trim());
      if (loss) throw new Question(loss, "Save and erase");
    }
    if (Object.keys(changes).length) await call("update_message", { id, message: n, ...changes });
  }
  async function forget() {
    const result = await call("release_messages", { id, messages: [n] });
    tell(releaseNotice("The message was erased.", result.derived_released, result.not_reached));
    if (new URLSearchParams(location.search).get("message") === String(n)) moveOff();
  }
  // The address must not go on naming the message, so it names a neighbour, or none.
  function moveOff() {
    const turn = document.querySelector(".turn.target");
    changeQuery({ message: (turn?.nextElementSibling ?? turn?.previousElementSibling)?.dataset.n });
  }
  return html`
    <div class="actions">
      <${DialogButton}
        label="Correct"
        name="Correct message ${n}"
        kind="quiet"
        verb="Save"
        heading="Correct this message"
        subject=${message}
        submit=${save}
      >
        <${Field} label="Text" name="text" rows="10" value=${text} />
        <${Field}
          label=${["Date", foreignZone(date)].filter(Boolean).join(", in ")}
          name="date"
          type="datetime-local"
          value=${wallTime(date)}
          required
        />
        <p class="muted">You are asked first if a note or a feeling would be lost.</p>
      <//>
      <${DialogButton}
        label="Forget"
        name="Forget message ${n}"
        kind="quiet"
        danger
        heading="Forget this message?"
        submit=${forget}
      >
        <blockquote class="prose" dir="auto">${speaker}: ${shortened(text, 400)}</blockquote>
        <p>It is erased for good. The rest of the conversation stays.</p>
        <${Consequences} operation="release_messages" args=${{ id, messages: [n] }} />
      <//>
    </div>
  `;
}
