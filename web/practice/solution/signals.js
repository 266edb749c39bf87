// Has Python raise an exception when a run meets a limit. Otherwise its worker would have to be replaced,
// which takes seconds and loses the line that the run had reached.
//
// Python polls the first item of a buffer for a signal, once in some fifty calls or turns of a loop. Another
// thread could write there only through shared memory, which a page from a disk does not get. So that item
// is a getter, which looks at the limits itself.

const NO_SIGNAL = 0;
/** Python raises `KeyboardInterrupt`. */
const SIGINT = 2;
/** stripwise_browser.py raises `RecursionError`. */
const SIGUSR1 = 10;
/** Reading the clock at every poll would slow Python down. */
const POLLS_PER_CLOCK = 64;
/** As arguments, these take about 100 kB of the stack. That is more than Python can use between two polls. */
const STACK_RESERVE = new Array(12_500).fill(0);

/** @returns {boolean} */
function hasStackReserve() {
  try {
    Reflect.apply(() => {}, undefined, STACK_RESERVE);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {import("pyodide").PyodideInterface} pyodide
 * @param {() => Streams} presentStreams
 * @returns {void}
 */
export function raiseAtLimits(pyodide, presentStreams) {
  /**
   * C has a second stack in the module's memory. It grows downwards whenever the browser's own does.
   * @type {() => number}
   */
  const stackPointer = /** @type {any} */ (pyodide)._module._emscripten_stack_get_current;
  /** @type {Streams | undefined} */
  let watched;
  let isInterrupted = false;
  /** The lowest pointer of this run at which the browser's stack had its reserve. */
  let lowestSafe = Infinity;
  let polls = 0;

  const poll = () => {
    const streams = presentStreams();
    if (streams !== watched) {
      watched = streams;
      isInterrupted = false;
      lowestSafe = Infinity;
    }

    polls = (polls + 1) % POLLS_PER_CLOCK;
    if (polls === 0) streams.checkTime();
    if (streams.overrun && !isInterrupted) {
      isInterrupted = true;
      return SIGINT;
    }

    const pointer = stackPointer();
    if (pointer >= lowestSafe) return NO_SIGNAL;
    if (!hasStackReserve()) return SIGUSR1;
    lowestSafe = pointer;
    return NO_SIGNAL;
  };

  // Python clears the item after each look.
  const buffer = Object.defineProperty({}, 0, { get: poll, set: () => {} });
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (buffer));
}
