// Loads a solution's source, lists its functions and calls them. It needs nothing of Node, so a browser can use it.

/** @typedef {(...values: any[]) => any} AnyFunction */
/** @typedef {Map<string, AnyFunction>} Definitions The functions and classes of a file, by name. */
/** @typedef {{ name: string, is_optional: boolean }} Parameter */
/** @typedef {{ scope: string[], name: string, id: string, uses: string[], parameters: Parameter[] | null, is_private: boolean }} OutlinedFunction */

const IDENTIFIER = /[A-Za-z_$][\w$]*/g;
const NAME_OR_PROPERTY = /(?<!\.)\.?[A-Za-z_$][\w$]*|(?<=\.\.\.)[A-Za-z_$][\w$]*/g;
const ASSIGNED_NAME = /[A-Za-z_$][\w$]*(?=\s*=(?![=>]))/g;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** No case has more values than this. */
const MOST_VALUES = 4;

/**
 * The source as a function expression, on the same lines. Before any of the solution's code runs, it hands
 * out a way to look up the file's own names.
 * @param {string} source
 * @returns {string}
 */
export function wrapped(source) {
  const strictness = /^\s*["']use strict["']/.test(source) ? '"use strict";' : "";
  const head = `(function (stripwiseExpose, require, module, exports, __filename, __dirname) {${strictness}`;
  return `${head}stripwiseExpose((stripwiseName) => eval(stripwiseName));${source.replace(/^#!/, "//")}\n})`;
}

/**
 * Runs the file's top level. If that throws, a function is kept only if it is defined just once, so that no
 * older definition stands in for one that was never reached.
 * @param {string} source
 * @param {AnyFunction} topLevel What `wrapped(source)` evaluates to.
 * @param {{ require?: unknown, filename?: string, dirname?: string }} host
 * @returns {{ definitions: Definitions, errors: unknown[] }}
 */
export function load(source, topLevel, host) {
  /** @type {(name: string) => unknown} */
  let lookUp = () => undefined;
  /** @type {{ exports: any }} */
  const module = { exports: {} };
  const errors = [];
  try {
    const expose = (/** @type {typeof lookUp} */ exposed) => (lookUp = exposed);
    topLevel(expose, host.require, module, module.exports, host.filename, host.dirname);
  } catch (error) {
    errors.push(error);
  }

  /** @type {Definitions} */
  const definitions = new Map();
  for (const name of new Set(code(source).match(IDENTIFIER))) {
    const value = valueOf(name, lookUp) ?? module.exports?.[name];
    if (isDefinedIn(source, value) && (errors.length === 0 || timesDefined(source, name) === 1)) {
      definitions.set(name, value);
    }
  }
  if (isDefinedIn(source, module.exports) && ![...definitions.values()].includes(module.exports)) {
    definitions.set("exports", module.exports);
  }
  return { definitions, errors };
}

/**
 * @param {string} name
 * @param {(name: string) => unknown} lookUp
 * @returns {AnyFunction | undefined}
 */
function valueOf(name, lookUp) {
  try {
    const value = lookUp(name);
    return typeof value === "function" ? /** @type {AnyFunction} */ (value) : undefined;
  } catch {
    // It is a keyword, or a name inside some function.
    return undefined;
  }
}

/**
 * @param {string} source
 * @param {unknown} value
 * @returns {value is AnyFunction}
 */
function isDefinedIn(source, value) {
  return typeof value === "function" && source.includes(String(value));
}

/**
 * Declarations count as one, since the last of them holds from the start.
 * @param {string} source
 * @param {string} name
 * @returns {number}
 */
function timesDefined(source, name) {
  const word = `(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`;
  const isDeclared = new RegExp(`(function|class)\\s+${word}`).test(code(source));
  const assignments = code(source).match(new RegExp(`${word}\\s*=(?![=>])`, "g")) ?? [];
  return Number(isDeclared) + assignments.length;
}

/**
 * @param {string} text
 * @returns {string}
 */
function code(text) {
  return text.replace(COMMENT_OR_STRING, " ");
}

/**
 * The ids that some code reads: the names that it does not assign, and `.name` for properties.
 * @param {string} text
 * @returns {string[]}
 */
function mentions(text) {
  const assigned = new Set(code(text).match(ASSIGNED_NAME));
  const ids = code(text).match(NAME_OR_PROPERTY) ?? [];
  return [...new Set(ids)].filter((id) => !assigned.has(id));
}

/**
 * The outline that the judge chooses from.
 * @param {string} source
 * @param {Definitions} definitions
 * @returns {{ functions: OutlinedFunction[], programs: { uses: string[] }[] }}
 */
export function outline(source, definitions) {
  const functions = [];
  let topLevel = source;
  for (const [name, value] of definitions) {
    topLevel = topLevel.replace(String(value), "");
    const isClass = /^class\b/.test(String(value));
    functions.push({ ...outlined([], name, value), ...(isClass && { parameters: null, uses: [] }) });
    for (const [method, body] of methods(value)) functions.push(outlined([name], method, body));
  }
  const calls = code(topLevel).replace(ASSIGNED_NAME, "");
  return { functions, programs: calls.includes("(") ? [{ uses: mentions(calls) }] : [] };
}

/**
 * @param {string[]} scope
 * @param {string} name
 * @param {AnyFunction} value
 * @returns {OutlinedFunction}
 */
function outlined(scope, name, value) {
  const is_private = scope.length > 0 && name.startsWith("_");
  const id = scope.length > 0 ? `.${name}` : name;
  return { scope, name, id, uses: mentions(String(value)), parameters: parameters(value), is_private };
}

/**
 * A class's static methods, and those of its objects.
 * @param {AnyFunction} owner
 * @returns {[string, AnyFunction][]}
 */
function methods(owner) {
  /** @type {[string, AnyFunction][]} */
  const found = [];
  for (const holder of [owner, owner.prototype ?? {}]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value === "function" && name !== "constructor") found.push([name, value]);
    }
  }
  return found;
}

/**
 * JavaScript tells only how many parameters are required, so their names are read from the function's text.
 * @param {AnyFunction} value
 * @returns {Parameter[]}
 */
function parameters(value) {
  const list = /^[^(=]*\(((?:[^()]|\([^()]*\))*)\)/.exec(code(String(value)))?.[1] ?? "";
  const items = list.replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "").split(",");
  const names = items.map((item) => item.split("=")[0].trim());
  if (names[0].startsWith("...")) {
    // It is a wrapper, such as a memo's, and takes whatever the function inside does.
    return Array.from({ length: MOST_VALUES }, () => ({ name: "", is_optional: true }));
  }
  const declared = names.filter((name, at) => at < value.length || /^[\w$]+$/.test(name));
  return declared.map((name, at) => ({ name, is_optional: at >= value.length }));
}

/**
 * Calls the function at a path such as `Solution.winner`, and gives its result as text. A method is called on
 * a new object, as on a contest's judge.
 * @param {Definitions} definitions
 * @param {string} path
 * @param {unknown[]} values
 * @returns {Promise<string>}
 */
export async function call(definitions, path, values) {
  const [name, method] = path.split(".");
  const found = /** @type {any} */ (definitions.get(name));
  let result;
  if (method === undefined) result = found(...values);
  else if (Object.hasOwn(found, method)) result = found[method](...values);
  else result = new found()[method](...values);
  return String((await result) ?? "");
}
