// The solution's worker for Python. It starts Pyodide from the page's own files, and stripwise_browser.py
// does the rest.

import { scriptAddress } from "../../unpack.js";
import { serve } from "./serve.js";
import { raiseAtLimits } from "./signals.js";
import { Streams } from "./streams.js";

/** @typedef {import("pyodide").PyodideInterface} Pyodide */

/** Where Pyodide is told that its files are. No such address is ever requested. */
const FOLDER = "file:///pyodide/";
/** Python's memory stops growing here, before a browser would end the whole page. */
const MOST_BYTES = 512 * 2 ** 20;
const WASM_PAGE_BYTES = 2 ** 16;

/** Those of the step that is running. */
let streams = new Streams(null);

/**
 * @param {Files} files
 * @returns {Promise<Pyodide>}
 */
async function startPyodide(files) {
  self.fetch = async (address) => {
    const name = String(address).replace(FOLDER, "");
    if (!Object.hasOwn(files, name)) throw new TypeError("the practice page fetches nothing");
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(await scriptAddress(files["pyodide.mjs"]));
  const runtime = await import(await scriptAddress(files["pyodide.asm.mjs"]));
  return loadPyodide({
    indexURL: FOLDER,
    packageBaseUrl: FOLDER,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    createPyodideModule: runtime.default,
  });
}

/**
 * Python then raises `MemoryError`.
 * @returns {void}
 */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MOST_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/**
 * @param {Pyodide} pyodide
 * @returns {void}
 */
function connectStreams(pyodide) {
  const encoder = new TextEncoder();
  pyodide.setStdin({ read: (buffer) => encoder.encodeInto(streams.read(buffer.length), buffer).written });
  pyodide.setStdout(writer((text) => streams.print(text)));
  pyodide.setStderr(writer((text) => streams.printError(text)));
}

/**
 * @param {(text: string) => void} print
 * @returns {{ write: (bytes: Uint8Array) => number }}
 */
function writer(print) {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      print(decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  };
}

/**
 * @param {Files} files
 * @returns {Promise<Interpreter>}
 */
async function start(files) {
  limitMemory();
  const pyodide = await startPyodide(files);
  for (const [name, bytes] of Object.entries(files)) {
    if (name.endsWith(".py")) pyodide.FS.writeFile(name, bytes);
  }
  connectStreams(pyodide);
  const takeStep = pyodide.pyimport("stripwise_browser").take_step;
  raiseAtLimits(pyodide, () => streams);
  // After a fatal error, even a look at `pyodide.ffi` throws.
  const { PythonError } = pyodide.ffi;

  /** @type {(name: string, values: unknown[], given: Streams) => Promise<Outcome>} */
  const step = async (name, values, given) => {
    streams = given;
    try {
      return JSON.parse(takeStep(name, ...values));
    } catch (error) {
      // The interrupt may come at any line, even one where nothing catches it.
      if (error instanceof PythonError && given.overrun) return { end: given.overrun };
      throw error;
    }
  };
  return {
    outline: (source, given) => step("outline", [source], given),
    load: (source, given) => step("load", [source], given),
    call: (path, values, given) => step("call", [path, ...values], given),
    runProgram: (source, given) => step("program", [source], given),
  };
}

serve(start);
