// Prints a part of stripwise.html that needs npm's packages. `cargo page` runs it.
//
//     node pack.js worker    the script of the worker that makes pages
//     node pack.js ending    the practice page's scripts, Python and their licences
//
// In the ending each file is a comment, on which a browser does the least work. practice/files.js reads them.

import { execSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";

const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const PYTHON = {
  "stripwise_load.py": "drivers/python",
  "stripwise_outline.py": "drivers/python",
  "stripwise_browser.py": "web/practice/solution",
};

/**
 * The folders of the packages that the scripts contain.
 * @type {Set<string>}
 */
const packages = new Set();

/**
 * Installs the pinned packages, unless that has been done since the lock file last changed.
 * @returns {void}
 */
function install() {
  const installed = fs.statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= fs.statSync("package-lock.json").mtimeMs) return;
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", process.stderr, process.stderr] });
}

/**
 * @param {string} entry
 * @returns {Promise<Buffer>} The script with all that it imports.
 */
async function bundle(entry) {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: process.cwd(),
    entryPoints: [`web/${entry}`],
    bundle: true,
    minify: true,
    loader: { ".html": "text", ".css": "text" },
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return Buffer.from(outputFiles[0].contents);
}

/** @returns {Buffer} */
function licences() {
  const texts = [];
  for (const name of fs.readdirSync("web/licences").sort()) {
    texts.push(fs.readFileSync(`web/licences/${name}`, "utf8"));
  }
  for (const folder of [...packages].sort()) {
    const name = folder.replace("node_modules/", "");
    texts.push(`==== ${name} ====\n\n${fs.readFileSync(`${folder}/LICENSE`, "utf8")}`);
  }
  return Buffer.from(texts.join("\n"));
}

/**
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {void}
 */
function print(name, bytes) {
  process.stdout.write(`<!--${name} ${bytes.toString("base64")}-->\n`);
}

/**
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {void}
 */
function printDeflated(name, bytes) {
  print(name, zlib.deflateSync(bytes));
}

/** @returns {Promise<void>} */
async function printEnding() {
  // practice/start.js runs this one at once, and inflating it would mean waiting.
  print("page.js", await bundle("practice/page.js"));
  printDeflated("page/judge-worker.js", await bundle("practice/judge-worker.js"));
  printDeflated("javascript/worker.js", await bundle("practice/solution/javascript.js"));
  printDeflated("python/worker.js", await bundle("practice/solution/python.js"));
  for (const [name, folder] of Object.entries(PYTHON)) {
    printDeflated(`python/${name}`, fs.readFileSync(`${folder}/${name}`));
  }
  for (const name of PYODIDE) printDeflated(`python/${name}`, fs.readFileSync(`node_modules/pyodide/${name}`));
  printDeflated("page/licences.txt", licences());
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
install();
if (process.argv[2] === "worker") {
  process.stdout.write(await bundle("worker.js"));
} else {
  await printEnding();
}
