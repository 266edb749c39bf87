// Makes one of the page's files usable, in the window or in a worker.

/**
 * @param {string} packed Deflated, and in base 64.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/**
 * A page that is opened from a disk can load a module only from an address of this kind. A worker that is
 * started from one also has an origin of its own, and so no access to the page's storage.
 * @param {Uint8Array<ArrayBuffer>} script
 * @returns {Promise<string>} A `data:` address.
 */
export function scriptAddress(script) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([script], { type: "text/javascript" }));
  });
}
