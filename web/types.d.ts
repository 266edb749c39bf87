// What passes between the threads of stripwise.html. README.md says what each one does.

// Between the window and the worker that makes pages

type WorkerRequest = { kind: "start"; module: string } | { kind: "page"; address: string };
type PageReply = { kind: "page"; address: string; html: string };
type WorkerReply = PageReply | { kind: "unsupported" } | { kind: "failure"; message: string };

// On the practice page

type Language = "python" | "javascript";

/** The text of files that the page holds, by name. Each is deflated and in base 64. */
type PackedFiles = Record<string, string>;
/** The same, unpacked. */
type Files = Record<string, Uint8Array<ArrayBuffer>>;

// Between the window and the judge's worker

interface Submission {
  game: string;
  language: Language;
  source: string;
}

interface JudgeRequest extends Submission {
  /** The WebAssembly module, packed as a file is. */
  module: string;
  /** What runs the language. */
  files: PackedFiles;
}

interface Progress {
  words: string;
  /** From 0 to 1, if it is known. */
  shareDone?: number;
}

type JudgeEnding = { kind: "verdict"; html: string; limits: string } | { kind: "failure"; message: string };
type JudgeReply = ({ kind: "progress" } & Progress) | JudgeEnding;

// Between the judge's worker and the solution's

/** `Request` in web/src/runner.rs. */
interface Batch {
  path: string | null;
  inputs: (string | (string | number)[])[];
  isolation: "reused" | "fresh";
  timeLimit: number | null;
  timeSlice: number;
  maxOutput: number;
}

/** `End` in src/judge/runner.rs. */
type End = "clean" | "out-of-time" | "flooded" | { crashed: string } | { "out-of-memory": null };

/** `Run` in src/judge/runner.rs. */
interface Run {
  end: End;
  output?: string;
  errors?: string;
  seconds: number;
  has_read?: boolean;
}

type SandboxRequest =
  | { kind: "start"; files: Files }
  | { kind: "outline"; source: string; timeLimit: number | null }
  | { kind: "batch"; source: string; batch: Batch };

/** A request gets any number of runs, and then one reply of another kind. */
type SandboxReply =
  | { kind: "run"; run: Run }
  | { kind: "done"; outline?: string }
  /** The interpreter cannot be used again. */
  | { kind: "broken"; error: string }
  | { kind: "unrunnable"; reason: string };

// In the solution's worker

/** What came of a step, as far as the interpreter can tell. */
interface Outcome {
  end: End;
  /** What a function returned, or the outline as JSON. */
  result?: string;
  /** Why the source cannot be run at all, in the words that follow its name. */
  unrunnable?: string;
}

type Streams = import("./practice/solution/streams.js").Streams;

/** Runs one language. An exception from it means that it is broken. */
interface Interpreter {
  outline(source: string, streams: Streams): Promise<Outcome>;
  /** Makes a new copy of the solution, for the calls that follow. */
  load(source: string, streams: Streams): Promise<Outcome>;
  call(path: string, values: (string | number)[], streams: Streams): Promise<Outcome>;
  runProgram(source: string, streams: Streams): Promise<Outcome>;
}

// What the build provides

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The exports of web/src/, as wasm-bindgen declares them in a worker. */
declare const wasm_bindgen: {
  initSync(options: { module: BufferSource }): void;
  page(address: string): { address: string; html: string; free(): void };
  judge(game: string, language: Language, seed: number, sandbox: import("./practice/sandbox.js").Sandbox): Promise<string>;
  limits(language: Language): string;
};
