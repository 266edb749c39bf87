// The first message is the module, deflated and in base 64. Each later one is an address, and gets a reply.

/**
 * @param {string} encoded
 * @returns {Promise<void>}
 */
async function start(encoded) {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  wasm_bindgen.initSync({ module: await new Response(inflated).arrayBuffer() });
}

onmessage = (/** @type {MessageEvent<string>} */ first) => {
  const started = start(first.data);
  onmessage = (/** @type {MessageEvent<string>} */ { data }) =>
    started.then(() => postMessage(wasm_bindgen.route(data))).catch(reportError);
};
