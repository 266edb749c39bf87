// The files that ../pack.js has put at the end of stripwise.html, each as a comment: its name, a space, its text.

/**
 * @param {string} prefix
 * @returns {PackedFiles} Those whose names start with the prefix, by the rest of their names.
 */
export function packedFiles(prefix) {
  /** @type {PackedFiles} */
  const files = {};
  for (const node of document.childNodes) {
    if (!(node instanceof Comment) || !node.data.startsWith(prefix)) continue;
    const [name, packed] = node.data.split(" ");
    files[name.slice(prefix.length)] = packed;
  }
  return files;
}
