// Runs a solution's functions in Node for the judge, as drivers/README.md describes: driver.mjs ORIGINAL MODE TARGET

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import vm from "node:vm";

import { call, load, outline, wrapped } from "./solution.mjs";

/** @typedef {import("./solution.mjs").Definitions} Definitions */

/** What Node says of a script that is written as a module. */
const MODULE_SYNTAX = /import statement outside a module|Unexpected token 'export'|await is only valid/;

const [original, mode, target] = process.argv.slice(2);
const folder = process.cwd();
const source = fs.readFileSync(original, "utf8");
const exit = process.exit.bind(process);

/**
 * An exception as Node prints it, without the frames of this driver and of Node itself.
 * @param {unknown} error
 * @returns {string}
 */
function errorText(error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  const isOurs = (/** @type {string} */ line) => /^\s+at .*(node:|(solution|driver)\.mjs:)/.test(line);
  return `${lines.filter((line) => !isOurs(line)).join("\n")}\n`;
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  fs.writeFileSync(path.join(folder, "unrunnable"), `does not compile:\n${errorText(error)}`);
  return exit(1);
}

/** @typedef {() => { definitions: Definitions, errors: unknown[] }} Loader Gives a new copy of the solution each time. */

/** @returns {Promise<Loader>} */
async function loader() {
  if (original.endsWith(".mjs")) return moduleLoader();
  try {
    // An error in the source alone is shown without the wrapping.
    vm.compileFunction(source.replace(/^#!/, "//"), [], { filename: original });
  } catch (error) {
    return MODULE_SYNTAX.test(String(error)) ? moduleLoader() : refuse(error);
  }
  try {
    const topLevel = vm.runInThisContext(wrapped(source), { filename: original });
    const host = { require: createRequire(original), filename: original, dirname: path.dirname(original) };
    return () => load(source, topLevel, host);
  } catch (error) {
    return refuse(error);
  }
}

/**
 * A module shows only what it exports, and is loaded only once.
 * @returns {Promise<Loader>}
 */
async function moduleLoader() {
  try {
    const exported = Object.entries(await import(pathToFileURL(original).href));
    const definitions = new Map(exported.filter(([, value]) => typeof value === "function"));
    return () => ({ definitions, errors: [] });
  } catch (error) {
    if (MODULE_SYNTAX.test(String(error))) refuse("it is a module, which this Node needs to be named .mjs");
    return () => ({ definitions: new Map(), errors: [error] });
  }
}

/**
 * @param {Loader} newCopy
 * @returns {Promise<void>}
 */
async function serveBatch(newCopy) {
  const requests = fs.readFileSync(path.join(folder, "requests"), "utf8").split("\n").slice(0, -1);
  const replies = fs.openSync(path.join(folder, "replies"), "a");
  let copy = newCopy();
  for (const error of copy.errors) fs.writeSync(2, errorText(error));
  fs.writeSync(replies, "ready\n");
  for (const request of requests) {
    const values = request.split(" ").map((word) => (word[0] === "t" ? word.slice(1) : Number(word.slice(1))));
    try {
      const answer = await call(copy.definitions, target, values);
      fs.writeSync(replies, `0 ${Buffer.byteLength(answer)}\n${answer}`);
    } catch (error) {
      fs.writeSync(2, errorText(error));
      fs.writeSync(replies, "raised 0\n");
      return;
    }
    if (mode === "fresh") copy = newCopy();
  }
}

// A demo at the top level may exit, or fail later for want of input. Neither should end the driver.
process.exit = (code) => {
  throw new Error(`process.exit(${code ?? ""}) was called`);
};
process.on("uncaughtException", (error) => fs.writeSync(2, errorText(error)));

const newCopy = await loader();
if (mode === "outline") {
  const { definitions, errors } = newCopy();
  const found = { ...outline(source, definitions), load_errors: errors.map(errorText).join("") };
  fs.writeFileSync(path.join(folder, "outline.json"), JSON.stringify(found));
} else {
  await serveBatch(newCopy);
}
exit(0);
