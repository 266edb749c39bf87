// Runs the library's judge, away from the window. `wasm_bindgen` comes from the script before this one.

import { Sandbox } from "./sandbox.js";
import { unpack } from "../unpack.js";

/** A seed is short enough to type into a terminal. */
const SEEDS = 1e9;

let hasStarted = false;
/** @type {Partial<Record<Language, Sandbox>>} */
const sandboxes = {};

/**
 * @param {JudgeReply} reply
 * @returns {void}
 */
function send(reply) {
  postMessage(reply);
}

/**
 * @param {JudgeRequest} request
 * @returns {Promise<void>}
 */
async function judge({ game, language, source, module, files }) {
  if (!hasStarted) wasm_bindgen.initSync({ module: await unpack(module) });
  hasStarted = true;
  sandboxes[language] ??= new Sandbox(language, files, (progress) => send({ kind: "progress", ...progress }));
  const sandbox = sandboxes[language];
  sandbox.setSource(source);
  const html = await wasm_bindgen.judge(game, language, Math.floor(Math.random() * SEEDS), sandbox);
  send({ kind: "verdict", html, limits: wasm_bindgen.limits(language) });
}

onmessage = (/** @type {MessageEvent<JudgeRequest>} */ event) => judge(event.data);
// A panic in the module arrives in this way too.
onunhandledrejection = (event) => send({ kind: "failure", message: `The judge failed (${event.reason}).` });
