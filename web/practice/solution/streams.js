// The standard streams and the clock of one run.

/** How many characters at the end of standard error are kept. */
const KEPT_ERRORS = 16_000;

export class Streams {
  output = "";
  errors = "";
  hasRead = false;
  /**
   * The limit that the run has passed, if it has.
   * @type {"out-of-time" | "flooded" | undefined}
   */
  overrun;
  #input;
  #maxOutput;
  #timeLimit;
  #started = performance.now();

  /**
   * @param {number | null} timeLimit In seconds.
   * @param {{ input: string, maxOutput: number }} [program] Without this, there is no input, and what is
   *   printed is dropped.
   */
  constructor(timeLimit, program) {
    this.#timeLimit = timeLimit;
    this.#input = program?.input ?? "";
    this.#maxOutput = program?.maxOutput;
  }

  /** @returns {number} */
  seconds() {
    return (performance.now() - this.#started) / 1000;
  }

  /** @returns {void} */
  checkTime() {
    if (this.#timeLimit !== null && this.seconds() > this.#timeLimit) this.overrun ??= "out-of-time";
  }

  /**
   * @param {number} most How many characters to take. The judge's inputs are ASCII, so each is a byte.
   * @returns {string}
   */
  read(most = Infinity) {
    this.hasRead = true;
    const text = this.#input.slice(0, most);
    this.#input = this.#input.slice(text.length);
    return text;
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  print(text) {
    if (this.#maxOutput === undefined || this.overrun) return;
    this.output += text.slice(0, this.#maxOutput + 1);
    if (this.output.length > this.#maxOutput) this.overrun = "flooded";
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  printError(text) {
    this.errors += text;
    if (this.errors.length > 2 * KEPT_ERRORS) this.errors = this.errors.slice(-KEPT_ERRORS);
  }
}
