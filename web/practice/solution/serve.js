// The solution's worker, in any language: it answers the requests of ../sandbox.js.

import { patience } from "../patience.js";
import { Streams } from "./streams.js";

/**
 * It is taken now, since a solution may define a global of the same name.
 * @type {(reply: SandboxReply) => void}
 */
const send = postMessage.bind(self);

/**
 * @param {(files: Files) => Promise<Interpreter>} start
 * @returns {void}
 */
export function serve(start) {
  /** @type {Interpreter} */
  let interpreter;

  /** @type {(request: SandboxRequest) => Promise<SandboxReply>} */
  const answer = async (request) => {
    switch (request.kind) {
      case "start":
        interpreter = await start(request.files);
        return { kind: "done" };
      case "outline":
        return outline(interpreter, request.source, request.timeLimit);
      case "batch":
        return runBatch(interpreter, request.source, request.batch);
    }
  };

  addEventListener("message", async (/** @type {MessageEvent<SandboxRequest>} */ event) => {
    try {
      send(await answer(event.data));
    } catch (error) {
      send({ kind: "broken", error: String(error) });
    }
  });
}

/**
 * @param {Interpreter} interpreter
 * @param {string} source
 * @param {number | null} timeLimit
 * @returns {Promise<SandboxReply>}
 */
async function outline(interpreter, source, timeLimit) {
  const { result, unrunnable } = await interpreter.outline(source, new Streams(timeLimit));
  return unrunnable ? { kind: "unrunnable", reason: unrunnable } : { kind: "done", outline: result };
}

/**
 * Sends each run as soon as it ends, which tells the sandbox that the worker is alive.
 * @param {Interpreter} interpreter
 * @param {string} source
 * @param {Batch} batch
 * @returns {Promise<SandboxReply>}
 */
async function runBatch(interpreter, source, batch) {
  const { path, maxOutput } = batch;
  const started = performance.now();
  const batchSeconds = () => (performance.now() - started) / 1000;
  for (const [place, input] of batch.inputs.entries()) {
    const timeLimit = place === 0 ? batch.timeLimit : patience(batchSeconds());
    let streams;
    /** @type {Outcome} */
    let outcome = { end: "clean" };
    if (typeof input === "string") {
      streams = new Streams(timeLimit, { input, maxOutput });
      outcome = await interpreter.runProgram(source, streams);
    } else {
      streams = new Streams(timeLimit);
      if (place === 0 || batch.isolation === "fresh") outcome = await interpreter.load(source, streams);
      if (outcome.end === "clean") outcome = await interpreter.call(path ?? "", input, streams);
    }
    if (outcome.unrunnable) return { kind: "unrunnable", reason: outcome.unrunnable };
    if (place > 0 && streams.overrun === "out-of-time") break;

    const run = finishedRun(outcome, streams, maxOutput);
    send({ kind: "run", run });
    if (run.end !== "clean" || batchSeconds() > batch.timeSlice) break;
  }
  return { kind: "done" };
}

/**
 * @param {Outcome} outcome
 * @param {Streams} streams
 * @param {number} maxOutput
 * @returns {Run}
 */
function finishedRun(outcome, streams, maxOutput) {
  const output = outcome.result ?? streams.output;
  const end = output.length > maxOutput ? "flooded" : (streams.overrun ?? outcome.end);
  // Half of a surrogate pair would make JSON that the judge cannot read.
  return {
    end,
    output: output.slice(0, maxOutput).toWellFormed(),
    errors: streams.errors.toWellFormed(),
    seconds: streams.seconds(),
    has_read: streams.hasRead,
  };
}
