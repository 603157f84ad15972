// The one place that names the vendored view libraries.
import htm from "./vendor/htm-3.1.1.js";
import { h } from "./vendor/preact-10.29.8.js";

export { createContext, render } from "./vendor/preact-10.29.8.js";
export {
  useContext,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "./vendor/preact-hooks-10.29.8.js";

// Values in a template become text nodes or attributes, never markup.
export const html = htm.bind(h);
