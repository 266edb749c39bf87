// The first message is the module in base 64. Each later one is an address, and gets a reply.
onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
  const text = atob(data);
  const module = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) module[at] = text.charCodeAt(at);
  wasm_bindgen.initSync({ module });
  onmessage = (/** @type {MessageEvent<string>} */ { data }) => postMessage(wasm_bindgen.route(data));
};
