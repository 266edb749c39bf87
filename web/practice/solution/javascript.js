// The solution's worker for JavaScript.

import { call, load, outline, wrapped } from "../../../drivers/javascript/solution.mjs";
import { Exit, Node } from "./node.js";
import { serve } from "./serve.js";

/** @typedef {import("../../../drivers/javascript/solution.mjs").AnyFunction} AnyFunction */

const FILE = "solution.js";
/** A line of a stack that is in the solution, as Chromium, Firefox or Safari writes it. */
const FRAME = /^\s*(?:at )?(.*?)(?: \(|@)?solution\.js:(\d+):\d+\)?$/;

/**
 * What the source evaluates to. A worker only ever gets one source.
 * @type {AnyFunction | undefined}
 */
let topLevel;
/** The functions of the copy that is being called. */
let definitions = new Map();
/**
 * What has been thrown in callbacks and promises, where nothing catches it.
 * @type {unknown[]}
 */
const uncaught = [];

/**
 * @param {string} source
 * @returns {AnyFunction}
 */
function compiled(source) {
  topLevel ??= /** @type {AnyFunction} */ (globalThis.eval(`${wrapped(source)}\n//# sourceURL=${FILE}`));
  return topLevel;
}

/**
 * An exception as Node prints it, with only the solution's own frames.
 * @param {unknown} error
 * @returns {string}
 */
function errorText(error) {
  let text = `${String(error)}\n`;
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  for (const line of stack.split("\n")) {
    const frame = FRAME.exec(line);
    if (!frame) continue;
    const [, name, number] = frame;
    text += name ? `    at ${name} (${FILE}:${number})\n` : `    at ${FILE}:${number}\n`;
  }
  return text;
}

/**
 * A syntax error's stack does not have its place, but the event that reports it does.
 * @param {unknown} error
 * @param {string} source
 * @returns {string}
 */
function syntaxErrorText(error, source) {
  const lines = source.trimEnd().split("\n");
  let number = lines.length;
  // A bracket that is left open is noticed only in the wrapper, after the last line.
  addEventListener("error", (event) => (number = Math.min(event.lineno, number)), { once: true });
  reportError(error);
  return `${FILE}:${number}\n${lines[number - 1] ?? ""}\n${String(error)}`;
}

/**
 * @param {string} source
 * @param {Streams} streams
 * @returns {unknown[]} What the top level threw.
 */
function loadCopy(source, streams) {
  const node = new Node(streams);
  const copy = load(source, compiled(source), { require: node.require, filename: FILE, dirname: "." });
  definitions = copy.definitions;
  return copy.errors;
}

/**
 * @param {unknown} error What has ended a program.
 * @param {Streams} streams
 * @returns {Outcome}
 */
function programEnding(error, streams) {
  if (!(error instanceof Exit)) streams.printError(errorText(error));
  const code = error instanceof Exit ? error.code : 1;
  return { end: code === 0 ? "clean" : { crashed: `exited with code ${code}` } };
}

/** @type {Interpreter} */
const interpreter = {
  async outline(source, streams) {
    try {
      compiled(source);
    } catch (error) {
      return { end: "clean", unrunnable: `does not compile:\n${syntaxErrorText(error, source)}` };
    }
    const errors = loadCopy(source, streams);
    const found = { ...outline(source, definitions), load_errors: errors.map(errorText).join("") };
    return { end: "clean", result: JSON.stringify(found) };
  },

  async load(source, streams) {
    for (const error of loadCopy(source, streams)) streams.printError(errorText(error));
    return { end: "clean" };
  },

  async call(path, values, streams) {
    Node.connect(streams);
    try {
      return { end: "clean", result: await call(definitions, path, values) };
    } catch (error) {
      streams.printError(errorText(error));
      return { end: { crashed: "raised an exception" } };
    }
  },

  async runProgram(source, streams) {
    const node = new Node(streams);
    const module = { exports: {} };
    const require = Object.assign(node.require, { main: module });
    uncaught.length = 0;
    try {
      compiled(source)(() => {}, require, module, module.exports, FILE, ".");
      await node.runToEnd();
    } catch (error) {
      return programEnding(error, streams);
    }
    return uncaught.length > 0 ? programEnding(uncaught[0], streams) : { end: "clean" };
  },
};

addEventListener("error", (event) => {
  event.preventDefault();
  uncaught.push(event.error);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  uncaught.push(event.reason);
});
serve(async () => interpreter);
