// Lets a program on Windows read /dev/stdin, as it can on a contest's judge.

const fs = require("node:fs");

const readFileSync = fs.readFileSync;
/**
 * @param {import("node:fs").PathOrFileDescriptor} file
 * @param {BufferEncoding} [options]
 * @returns {string | Buffer}
 */
function readFileOrInput(file, options) {
  return readFileSync(file === "/dev/stdin" ? 0 : file, options);
}
Object.assign(fs, { readFileSync: readFileOrInput });
