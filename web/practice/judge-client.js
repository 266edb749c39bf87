// The window's end of the judge's worker. One solution is judged at a time.

import { packedFiles } from "./files.js";
import { unpack } from "../unpack.js";

/**
 * It is kept from one verdict to the next, so that Python need not start again.
 * @type {Worker | undefined}
 */
let worker;
/**
 * Ends the judging that is under way, if there is one.
 * @type {((ending: JudgeEnding) => void) | undefined}
 */
let finish;
/** The address of the worker's script. */
const script = makeScript();

/** @returns {Promise<string>} */
async function makeScript() {
  const bindings = document.getElementById("bindings")?.textContent ?? "";
  const own = await unpack(packedFiles("page/")["judge-worker.js"]);
  return URL.createObjectURL(new Blob([bindings, own], { type: "text/javascript" }));
}

/**
 * Stops any other judging, and judges this.
 * @param {Submission} submission
 * @param {(progress: Progress) => void} showProgress
 * @returns {Promise<JudgeEnding>}
 */
export async function judge(submission, showProgress) {
  const address = await script;
  stopJudging();
  worker ??= new Worker(address);
  worker.onerror = (event) => fail(`The judge could not run (${event.message}).`);
  worker.onmessage = (/** @type {MessageEvent<JudgeReply>} */ { data: reply }) => {
    if (reply.kind === "progress") showProgress(reply);
    else if (reply.kind === "failure") fail(reply.message);
    else end(reply);
  };
  /** @type {JudgeRequest} */
  const request = {
    ...submission,
    module: document.getElementById("module")?.textContent ?? "",
    files: packedFiles(`${submission.language}/`),
  };
  worker.postMessage(request);
  return new Promise((resolve) => {
    finish = resolve;
  });
}

/** @returns {void} */
export function stopJudging() {
  if (finish) fail("Stopped, with no verdict.");
}

/**
 * The solution's worker is the child of the judge's, and ends with it.
 * @param {string} message
 * @returns {void}
 */
function fail(message) {
  if (worker) {
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
    worker = undefined;
  }
  end({ kind: "failure", message });
}

/**
 * @param {JudgeEnding} ending
 * @returns {void}
 */
function end(ending) {
  finish?.(ending);
  finish = undefined;
}
