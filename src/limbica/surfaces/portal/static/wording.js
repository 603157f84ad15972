// The server words its errors for programs and models. These are the same for a person.
import { title } from "./format.js";

const GONE = "This is no longer here. It may have been released, merged or deleted.";
const FOR_CALLERS = /\b[a-z]+_[a-z_]+\b|\bmode=|\bids?\b/;

// A terminal sets commands in backticks.
export const quoted = (text) => text.replace(/`([^`]+)`/g, "“$1”");

export function forPeople(status, error) {
  if (!error) return `The server could not answer (${status}). Try again in a moment.`;
  if (status === 404) return GONE;
  if (status === 429) return "The server is busy. Try again in a moment.";
  if (/token is read-only/.test(error.message)) return "This login can only read.";
  const [cause, ...advice] = error.message.split(/(?<=\.) /);
  const field = /^(?:api_key|[a-z]+(?:_[a-z]+)*)(?=:? )/;
  const named = cause.replace(field, (name) => (name === "api_key" ? "The key" : title(name)));
  return quoted([named, ...advice.filter((sentence) => !FOR_CALLERS.test(sentence))].join(" "));
}
