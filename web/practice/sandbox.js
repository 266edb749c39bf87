// Keeps a solution in a worker of its own, and replaces that worker when it hangs or breaks.
// web/src/runner.rs calls `outline`, `run` and `show`.

import { scriptAddress, unpack } from "../unpack.js";
import { patience } from "./patience.js";

const LANGUAGES = {
  // Python takes seconds to start, so it is kept for the next solution.
  python: { name: "Python", file: "solution.py", isKept: true, interruptsItself: true },
  javascript: { name: "JavaScript", file: "solution.js", isKept: false, interruptsItself: false },
};
/** A language that interrupts itself gets this much longer, before its worker is ended from here. */
const GRACE_SECONDS = 1.5;
const WATCHDOG_MILLISECONDS = 50;
/** If Pyodide cannot get its memory, it neither starts nor says so. */
const MOST_START_SECONDS = 120;

/**
 * @typedef {object} Exchange All that came of a request.
 * @property {Run[]} runs If the worker hung or broke, the last one says so.
 * @property {string} [outline]
 */

export class Sandbox {
  #language;
  #packedFiles;
  #showProgress;
  #source = "";
  /** @type {Files | undefined} */
  #files;
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {Language} language
   * @param {PackedFiles} packedFiles The language's `worker.js`, and all that it needs.
   * @param {(progress: Progress) => void} showProgress
   */
  constructor(language, packedFiles, showProgress) {
    this.#language = LANGUAGES[language];
    this.#packedFiles = packedFiles;
    this.#showProgress = showProgress;
  }

  /**
   * @param {string} source
   * @returns {void}
   */
  setSource(source) {
    this.#source = source;
    if (!this.#language.isKept) this.#discardWorker();
  }

  /**
   * @param {number | undefined} seconds
   * @returns {Promise<string>} The outline as JSON, which is `null` if the source could not be loaded.
   */
  async outline(seconds) {
    const timeLimit = seconds ?? null;
    const { outline } = await this.#ask({ kind: "outline", source: this.#source, timeLimit }, timeLimit);
    return outline ?? "null";
  }

  /**
   * @param {string} json A `Batch`.
   * @returns {Promise<string>} The runs of its first inputs, as JSON.
   */
  async run(json) {
    /** @type {Batch} */
    const batch = JSON.parse(json);
    const { runs } = await this.#ask({ kind: "batch", source: this.#source, batch }, batch.timeLimit);
    return JSON.stringify(runs);
  }

  /**
   * @param {string} words
   * @param {number} [shareDone]
   * @returns {void}
   */
  show(words, shareDone) {
    this.#showProgress({ words, shareDone });
  }

  /**
   * @param {SandboxRequest} request
   * @param {number | null} timeLimit For each run, in seconds.
   * @returns {Promise<Exchange>}
   */
  async #ask(request, timeLimit) {
    this.#worker ??= await this.#startWorker();
    const worker = this.#worker;
    /** @type {Run[]} */
    const runs = [];
    const started = performance.now();
    let runStarted = started;
    /** @type {ReturnType<typeof setInterval> | undefined} */
    let watchdog;

    /** @type {Promise<Exchange>} */
    const exchange = new Promise((resolve, reject) => {
      const seconds = () => (performance.now() - runStarted) / 1000;
      const giveUp = (/** @type {End} */ end, errors = "") => {
        this.#discardWorker();
        resolve({ runs: [...runs, { end, errors, seconds: seconds() }] });
      };
      watchdog = setInterval(() => {
        const { interruptsItself } = this.#language;
        if (!interruptsItself && runs.length > 0 && seconds() > patience((runStarted - started) / 1000)) {
          this.#discardWorker();
          resolve({ runs });
        } else if (timeLimit !== null && seconds() > timeLimit + (interruptsItself ? GRACE_SECONDS : 0)) {
          giveUp("out-of-time");
        }
      }, WATCHDOG_MILLISECONDS);
      worker.onmessage = (/** @type {MessageEvent<SandboxReply>} */ { data: reply }) => {
        switch (reply.kind) {
          case "run":
            runs.push(reply.run);
            runStarted = performance.now();
            break;
          case "done":
            resolve({ runs, outline: reply.outline });
            break;
          case "broken":
            giveUp({ crashed: `crashed ${this.#language.name} itself` }, reply.error);
            break;
          case "unrunnable":
            reject(`${this.#language.file} ${reply.reason.trimEnd()}`);
            break;
        }
      };
    });
    worker.postMessage(request);
    return exchange.finally(() => clearInterval(watchdog));
  }

  /** @returns {Promise<Worker>} One whose interpreter is up. */
  async #startWorker() {
    const { name } = this.#language;
    this.show(`starting ${name}`);
    const files = await this.#unpackedFiles();
    const worker = new Worker(await scriptAddress(files["worker.js"]), { type: "module" });
    worker.postMessage({ kind: "start", files });
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ reason) => {
        worker.terminate();
        reject(`${name} could not start in this browser: ${reason}`);
      };
      const timer = setTimeout(() => fail(`it took over ${MOST_START_SECONDS} s`), 1000 * MOST_START_SECONDS);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message);
      };
      worker.onmessage = (/** @type {MessageEvent<SandboxReply>} */ { data: reply }) => {
        clearTimeout(timer);
        // From here on, an error is the solution's own, and its run reports it.
        worker.onerror = (event) => event.preventDefault();
        if (reply.kind === "broken") fail(reply.error);
        else resolve(worker);
      };
    });
  }

  /** @returns {Promise<Files>} */
  async #unpackedFiles() {
    if (this.#files) return this.#files;
    /** @type {Files} */
    const files = {};
    for (const [name, packed] of Object.entries(this.#packedFiles)) files[name] = await unpack(packed);
    this.#files = files;
    return files;
  }

  /** @returns {void} */
  #discardWorker() {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
