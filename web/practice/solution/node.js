// As much of Node as a contest's program uses to read its input and to print.

/** @typedef {(...values: string[]) => void} Listener */

/** Is thrown to end a program, as `process.exit` would. */
export class Exit extends Error {
  /** @param {number} code */
  constructor(code) {
    super(`process.exit(${code}) was called`);
    this.code = code;
  }
}

/** Something that has listeners, as Node's streams do. */
class Emitter {
  /** @type {{ event: string, listener: Listener, isOnce: boolean }[]} */
  #entries = [];

  /** @type {(event: string, listener: Listener) => this} */
  on(event, listener) {
    this.#entries.push({ event, listener, isOnce: false });
    return this;
  }

  /** @type {(event: string, listener: Listener) => this} */
  once(event, listener) {
    this.#entries.push({ event, listener, isOnce: true });
    return this;
  }

  /** @type {(event: string) => boolean} */
  hasListener(event) {
    return this.#entries.some((entry) => entry.event === event);
  }

  /** @type {(event: string, ...values: string[]) => void} */
  emit(event, ...values) {
    const called = this.#entries.filter((entry) => entry.event === event);
    this.#entries = this.#entries.filter((entry) => entry.event !== event || !entry.isOnce);
    for (const { listener } of called) listener(...values);
  }
}

/** `process.stdin`, whose text all comes at once. */
class Input extends Emitter {
  resume = () => this;
  setEncoding = () => this;
  fd = 0;
}

/** What `readline.createInterface` gives. */
class Lines extends Emitter {
  #streams;
  /** @type {string[] | undefined} */
  #unread;
  #isClosed = false;

  /** @param {Streams} streams */
  constructor(streams) {
    super();
    this.#streams = streams;
  }

  /** @returns {string | undefined} */
  #next() {
    this.#unread ??= this.#streams.read().match(/.*\n|.+/g) ?? [];
    return this.#unread.shift()?.replace("\n", "");
  }

  /** @type {(prompt: string, listener: Listener) => void} */
  question(prompt, listener) {
    this.#streams.print(prompt);
    this.once("line", listener);
  }

  /** @returns {void} */
  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.emit("close");
  }

  /** @returns {AsyncGenerator<string>} */
  async *[Symbol.asyncIterator]() {
    for (let line = this.#next(); line !== undefined; line = this.#next()) yield line;
  }

  /** @returns {Promise<void>} */
  async emitAll() {
    while (!this.#isClosed && this.hasListener("line")) {
      const line = this.#next();
      if (line === undefined) break;
      this.emit("line", line);
      // A program that awaits each line has yet to ask for the next.
      if (!this.hasListener("line")) await nextTask();
    }
    this.close();
  }
}

/** The world of one copy of a solution. Making one sets the globals `process` and `console`. */
export class Node {
  /**
   * Where the globals print to.
   * @type {Streams}
   */
  static #connected;
  #streams;
  #stdin = new Input();
  /** @type {Lines[]} */
  #readers = [];

  /** @param {Streams} streams */
  constructor(streams) {
    this.#streams = streams;
    Node.connect(streams);
    const process = {
      stdin: this.#stdin,
      stdout: { write: Node.#print },
      stderr: { write: Node.#printError },
      argv: [],
      env: {},
      exit: (code = 0) => {
        throw new Exit(code);
      },
    };
    Object.assign(globalThis, { process, global: globalThis });
    console.log = console.info = console.debug = (...values) => Node.#print(line(values));
    console.error = console.warn = (...values) => Node.#printError(line(values));
  }

  /** @type {(streams: Streams) => void} */
  static connect(streams) {
    Node.#connected = streams;
  }

  /** @type {(text: unknown) => void} */
  static #print(text) {
    Node.#connected.print(String(text));
    if (Node.#connected.overrun) throw new Exit(1);
  }

  /** @type {(text: unknown) => void} */
  static #printError(text) {
    Node.#connected.printError(String(text));
  }

  /** @type {(name: string) => unknown} */
  require = (name) => {
    switch (name.replace("node:", "")) {
      case "fs":
        return { readFileSync: (/** @type {unknown} */ file) => this.#readFile(file) };
      case "readline":
        return { createInterface: () => this.#newReader() };
      default:
        throw new Error(`the practice page has no module ${name}`);
    }
  };

  /** @type {(file: unknown) => string} */
  #readFile(file) {
    if (file !== 0 && file !== "/dev/stdin") throw new Error(`the practice page has no file ${file}`);
    return this.#streams.read();
  }

  /** @returns {Lines} */
  #newReader() {
    const reader = new Lines(this.#streams);
    this.#readers.push(reader);
    return reader;
  }

  /**
   * Gives the input to whatever listens for it, and lets the program's promises settle.
   * @returns {Promise<void>}
   */
  async runToEnd() {
    await nextTask();
    if (this.#stdin.hasListener("data")) this.#stdin.emit("data", this.#streams.read());
    for (const reader of this.#readers) await reader.emitAll();
    this.#stdin.emit("end");
    // A promise that is rejected now is reported in a task of its own, after the first of these.
    await nextTask();
    await nextTask();
  }
}

/**
 * What `console.log` prints. Node marks a big integer with an `n`, and a judge would reject that.
 * @param {unknown[]} values
 * @returns {string}
 */
function line(values) {
  const words = values.map((value) => (typeof value === "bigint" ? `${value}n` : String(value)));
  return `${words.join(" ")}\n`;
}

const channel = new MessageChannel();

/**
 * Unlike a timer, this has no least delay.
 * @returns {Promise<unknown>}
 */
function nextTask() {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
