// The mood as a picture: an orb, bars, and a point on the valence-arousal plane.
import { percent, signed, title } from "../format.js";
import { html } from "../ui.js";

export const Orb = ({ dimensions: { valence, arousal, connection } }) => html`
  <div
    class="orb"
    style=${{ "--valence": valence, "--arousal": arousal, "--connection": connection }}
  ></div>
`;

export function MoodWords({ mood, heading: Heading }) {
  const [feeling] = mood.text.split(/(?<=\.) /);
  return html`<${Heading} class="mood-words">${feeling}<//>`;
}

// A bar that runs from a resting point to a value. Both are shares of its length.
export const Bar = ({ from = 0, to, mark }) => html`
  <span class="bar ${to < from ? "below" : ""}">
    <i style=${{ left: percent(Math.min(from, to)), width: percent(Math.abs(to - from)) }}></i>
    ${mark !== undefined && html`<b style=${{ left: percent(mark) }}></b>`}
  </span>
`;

export const alongSigned = (value) => (value + 1) / 2;

export const Dimensions = ({ mood, only = Object.keys(mood.dimensions) }) => html`
  <dl class="dimensions">
    ${only.map((name) => {
      const along = name === "valence" ? alongSigned : (value) => value;
      const [value, rest] = [mood.dimensions[name], along(mood.baseline[name])];
      return html`
        <div>
          <dt>${title(name)}</dt>
          <dd><${Bar} from=${rest} to=${along(value)} mark=${rest} /></dd>
          <dd class="number">${name === "valence" ? signed(value) : value.toFixed(2)}</dd>
          <dd class="word">${mood.words[name]}</dd>
        </div>
      `;
    })}
  </dl>
`;

export function Plane({ mood, history }) {
  const place = (valence, arousal) => [10 + alongSigned(valence) * 280, 230 - arousal * 220];
  const [x, y] = place(mood.dimensions.valence, mood.dimensions.arousal);
  const [restX, restY] = place(mood.baseline.valence, mood.baseline.arousal);
  const trail = history?.series.valence.map((v, at) => place(v, history.series.arousal[at]));
  const label = `Valence ${mood.dimensions.valence}, arousal ${mood.dimensions.arousal}`;
  return html`
    <svg class="plane" viewBox="0 0 300 240" role="img" aria-label=${label}>
      <path class="axis" d="M10 ${restY}H290M${restX} 10V230" />
      <text x="12" y="22">tense</text>
      <text x="288" y="22" text-anchor="end">elated</text>
      <text x="12" y="228">low</text>
      <text x="288" y="228" text-anchor="end">serene</text>
      <polyline class="trail" points=${trail?.join(" ")} />
      <circle class="halo" cx=${x} cy=${y} r="14" />
      <circle class="now" cx=${x} cy=${y} r="6" />
    </svg>
  `;
}
