// The practice page's script in the window. It puts a workbench in the place of `#practice`.

import style from "./workbench.css";
import { Workbench } from "./workbench.js";

/**
 * Each game's workbench lasts as long as the window, so Back finds its verdict and its undo history.
 * @type {Map<string, Workbench>}
 */
const workbenches = new Map();

/** @returns {void} */
function mount() {
  const place = document.querySelector("#practice:not(.workbench)");
  if (!(place instanceof HTMLElement)) return;
  const game = place.dataset.game ?? "";
  const starter = (/** @type {Language} */ language) =>
    place.querySelector(`[data-language=${language}]`)?.textContent ?? "";
  const workbench = workbenches.get(game) ?? new Workbench(game, starter);
  workbenches.set(game, workbench);
  place.replaceWith(workbench.element);
}

const sheet = document.createElement("style");
sheet.textContent = style;
document.head.append(sheet);
addEventListener("pageshow", mount);
mount();
