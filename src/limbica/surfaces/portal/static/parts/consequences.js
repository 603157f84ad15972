// What a change would erase. The server makes the change and takes it back, so this is exact.
import { useLoad, useMind } from "../api.js";
import { counted } from "../format.js";
import { html } from "../ui.js";
import { Kind } from "./card.js";
import { Loaded } from "./states.js";

// `named` are the ids that the dialog shows already.
export function Consequences({ operation, args, named = [] }) {
  const { api, call } = useMind();
  const load = () => call("preview_erasure", { name: operation, arguments: args });
  return html`
    <div class="consequences" role="status">
      <${Loaded} from=${useLoad(load, [api, operation, args])}>
        ${({ memories, messages, in_private_folders: hidden }) => {
          const others = memories.filter(({ id }) => !named.includes(id));
          return html`
            ${messages > 0 && html`<p>${counted(messages, "message is", "messages are")} erased.</p>`}
            <p>
              ${
                others.length + hidden
                  ? `${counted(others.length + hidden, "other memory goes", "other memories go")} too:`
                  : "No other memory goes."
              }
            </p>
            <ul class="mentions">
              ${others.map(({ type, text }) => html`<li><${Kind} type=${type} /><span dir="auto">${text}</span></li>`)}
            </ul>
          `;
        }}
      <//>
    </div>
  `;
}
