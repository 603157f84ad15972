// Dates, numbers and names as people read them.

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export const fullDate = (iso) => MOMENT.format(new Date(iso));

export function shortDate(iso) {
  const age = Date.now() - new Date(iso);
  if (age < -60_000 || age > 6 * 86_400_000) return DAY.format(new Date(iso));
  const [unit, length] = UNITS.find(([, length]) => age >= length) ?? [];
  return unit ? RELATIVE.format(-Math.round(age / length), unit) : "just now";
}

export const shortened = (text, length) =>
  text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text;
export const count = (number) => number.toLocaleString();
export const counted = (number, one, many) => `${count(number)} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(2)}`;

// "where_left_off" and "frustrationTolerance" as words.
export function title(name) {
  const words = name.replace(/_/g, " ").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

// The colour that a CSS variable has now, for drawing on a canvas.
export function colourOf(variable) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
