// Makes pages for shell.js. types.d.ts declares the messages. The first request is
// "start", and each later one gets one reply. `wasm_bindgen` comes from the script before this one.

import { unpack } from "./unpack.js";

/**
 * Whether the WebAssembly module has started. Requests wait for it.
 * @type {Promise<boolean>}
 */
let started = Promise.resolve(false);

/**
 * @param {string} encoded The module, deflated and in base 64.
 * @returns {Promise<boolean>} Whether this browser can run it.
 */
async function start(encoded) {
  try {
    wasm_bindgen.initSync({ module: await unpack(encoded) });
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

/**
 * @param {string} address
 * @returns {WorkerReply}
 */
function makePage(address) {
  const page = wasm_bindgen.page(address);
  try {
    return { kind: "page", address: page.address, html: page.html };
  } finally {
    page.free();
  }
}

/**
 * Posts what `job` returns, or why it could not be done.
 * @param {() => WorkerReply} job
 * @returns {Promise<void>}
 */
async function reply(job) {
  if (!(await started)) {
    postMessage({ kind: "unsupported" });
    return;
  }
  try {
    postMessage(job());
  } catch (error) {
    postMessage({ kind: "failure", message: String(error) });
  }
}

onmessage = (/** @type {MessageEvent<WorkerRequest>} */ { data: request }) => {
  switch (request.kind) {
    case "start":
      started = start(request.module);
      break;
    case "page":
      reply(() => makePage(request.address));
      break;
  }
};
