/** What IronLint and a worker say to each other, as one line of JSON each way. */

/** What a path is, what a file holds, or which names a directory has. */
export type Aspect = "entry" | "content" | "listing";

/** Something that a tool has looked at. Overlays do not apply to what it reads as real. */
export interface Input {
  aspect: Aspect;
  path: string;
  real: boolean;
  existed: boolean;
}

/** A type checker gets its command line's arguments; other tools get one file and its text. */
export interface Question {
  arguments: string[];
  file: string;
  text: string;
}

/** What the command line would have printed. */
export interface Answer {
  status: number;
  stdout: string;
  stderr: string;
}

export interface Request {
  questions: Question[];
  /** The text that stands in for each of some files, or null for a file that is to be absent. */
  overlays: Record<string, string | null>;
  /** The inputs that differ from what they were at the last request. None of them is real. */
  changed: Pick<Input, "aspect" | "path">[];
  /** Nobody waits for the answer, so work that makes later ones quicker is worth doing. */
  ahead: boolean;
}

/** A worker that cannot answer exits instead. */
export type Reply = { answers: Answer[]; inputs: Input[]; bytes: number } | { restart: true };

/** Answers each question, or gives null if only a new process can take in the changes. */
export type Tool = (request: Request) => Promise<Answer[] | null>;
