// The call to `ironlint hook` that both plugins make. An agent loads a single file, so `init` puts
// this text in the place of the line that imports it.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve as resolvePath } from "node:path";

const PROGRAM: string = "ironlint";
const TIMEOUT_SECS = 600;

export type Call = { id: string; tool: string; args: unknown };
type Payload = { event: string; session: string; cwd: string; canAsk?: boolean } & Partial<Call>;
type Answer = {
  objection?: string;
  /** Comes with an objection, which the person's yes sets aside. */
  question?: string;
  failure?: string;
  forAgent?: string;
  forPerson?: string;
};

/** Never rejects: a failure is worded for the agent, and is what the person must be told. */
export async function forward(agent: string, payload: Payload): Promise<Answer> {
  const answer = await run(agent, payload).catch((error): Answer => ({ failure: `${error}` }));
  if (!answer.failure) return answer;
  if (isTeammateWithout(payload.cwd)) {
    const forPerson = "Where IronLint is not installed, nothing is checked.";
    return payload.event === "start" || payload.event === "stop" ? { forPerson } : {};
  }
  const failure =
    `IronLint could not run (${answer.failure}). Edits are refused until it can; the shell still works. ` +
    `Run \`ironlint doctor\`, or install IronLint again.`;
  return { ...answer, failure, forPerson: failure };
}

/** What the agent reads beside a call's result: the note from before it, and the answer after. */
export function feedback(note: string | undefined, after: Answer): string {
  return [note, after.objection ?? after.forAgent].filter(Boolean).join("\n\n");
}

/** Whether the program was looked for and not found, in a clone that lacks IronLint's mark. */
function isTeammateWithout(cwd: string): boolean {
  if (PROGRAM !== "ironlint") return false;
  const git = spawnSync("git", ["rev-parse", "--git-common-dir"], { cwd, encoding: "utf8" });
  return git.status === 0 && !existsSync(resolvePath(cwd, git.stdout.trim(), "ironlint-required"));
}

function run(agent: string, payload: Payload): Promise<Answer> {
  return new Promise((resolve) => {
    const hook = ["hook", agent];
    const { cwd } = payload;
    const child =
      process.platform === "win32"
        ? spawn("bash", [PROGRAM, ...hook], { cwd })
        : spawn(PROGRAM, hook, { cwd });
    let stdout = "";
    let stderr = "";
    const finish = (answer: Answer) => {
      clearTimeout(timer);
      resolve(answer);
    };
    const timer = setTimeout(() => {
      child.kill();
      finish({ failure: `no answer in ${TIMEOUT_SECS} s` });
    }, TIMEOUT_SECS * 1000);
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.on("error", (error) => finish({ failure: error.message }));
    child.on("close", (status, signal) => {
      if (status === 0) finish(notes(stdout));
      else if (status === 2 && stderr.trim())
        finish({ ...notes(stdout), objection: stderr.trim() });
      else finish({ failure: stderr.trim() || `it ended with ${status ?? signal}` });
    });
    // A program that ends without reading its input is reported by its status.
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(payload));
  });
}

function notes(stdout: string): Answer {
  try {
    const { question, forAgent, forPerson } = JSON.parse(stdout.trim() || "{}");
    return { question, forAgent, forPerson };
  } catch {
    return { failure: `its answer is not JSON: ${stdout.slice(0, 200)}` };
  }
}
