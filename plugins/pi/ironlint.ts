// IronLint's extension for pi. It forwards tool calls to `ironlint hook pi` and decides nothing.
// It is installed as a single file, so it cannot share code with the plugin for OpenCode.
import { spawn } from "node:child_process";
import { access, readFile } from "node:fs/promises";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

const PROGRAM = "ironlint";
const TIMEOUT_SECS = 600;
const EDIT_TOOLS = ["edit", "write"];
const READING_TOOLS = ["read", "grep", "find", "ls"];

type Written = { path: string; content: string };
type Call = { id: string; tool: string; args: object };
type Answer = { objection?: string; failure?: string; forAgent?: string; forPerson?: string };

function run(payload: object, cwd: string): Promise<Answer> {
  return new Promise((resolve) => {
    const hook = ["hook", "pi"];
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
    const { forAgent, forPerson } = JSON.parse(stdout.trim() || "{}");
    return { forAgent, forPerson };
  } catch {
    return { failure: `its answer is not JSON: ${stdout.slice(0, 200)}` };
  }
}

async function ask(event: string, call: Call | undefined, ctx: ExtensionContext): Promise<Answer> {
  const payload = { event, session: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...call };
  const answer = await run(payload, ctx.cwd).catch((error): Answer => ({ failure: `${error}` }));
  const failure =
    answer.failure &&
    `IronLint could not run (${answer.failure}). Edits are refused until it can; the shell still works. ` +
      `Run \`ironlint doctor\`, or install IronLint again.`;
  const forPerson = failure || answer.forPerson;
  if (forPerson && ctx.hasUI) ctx.ui.notify(forPerson, "warning");
  else if (forPerson) console.error(forPerson);
  return { ...answer, failure };
}

/** What pi's own tool would write, with earlier writes that are not on disk yet taken as done. */
async function dryRun(call: Call, cwd: string, earlier: Written[]) {
  let written: Written | undefined;
  let refusal: string | undefined;
  const pending = (path: string) => earlier.findLast((write) => write.path === path);
  const operations = {
    access: async (path: string) => void (pending(path) ?? (await access(path))),
    readFile: async (path: string) => {
      const write = pending(path);
      return write ? Buffer.from(write.content) : readFile(path);
    },
    mkdir: async () => {},
    writeFile: async (path: string, content: string) => void (written = { path, content }),
  };
  try {
    const tools = await import("@earendil-works/pi-coding-agent");
    const create =
      call.tool === "edit" ? tools.createEditToolDefinition : tools.createWriteToolDefinition;
    const tool = create(cwd, { operations });
    await tool
      .execute(call.id, call.args as never, undefined, undefined, { cwd } as never)
      .catch((error) => (refusal = error.message));
  } catch {
    // The call is then forwarded as it came, and what lands is checked afterwards.
  }
  return { written, refusal };
}

export default function (pi: ExtensionAPI) {
  // Installed for both the user and the project, the copy that sees a call first judges it.
  const shared = globalThis as { [key: symbol]: WeakSet<object> | undefined };
  const claimed = (shared[Symbol.for("ironlint.claimed")] ??= new WeakSet());
  let isSecondCopy = false;

  // pi announces every call of a message before it runs any.
  const running = new Map<string, { call: Call; written?: Written; note?: string }>();
  pi.on("turn_end", () => running.clear());

  pi.on("tool_call", async (event, ctx) => {
    isSecondCopy = claimed.has(event);
    claimed.add(event);
    if (isSecondCopy || READING_TOOLS.includes(event.toolName)) return;
    const edits = EDIT_TOOLS.includes(event.toolName);
    const asked = { id: event.toolCallId, tool: event.toolName, args: event.input };
    const earlier = [...running.values()].flatMap(({ written }) => written ?? []);
    const { written, refusal } = edits ? await dryRun(asked, ctx.cwd, earlier) : {};
    // Any other call that has yet to run may make a refused edit fit after all.
    const certain = earlier.length === running.size;
    const args = written ?? { ...asked.args, refusal: certain ? refusal : undefined };
    const call = {
      ...asked,
      tool: written ? "write" : asked.tool,
      args: edits ? args : asked.args,
    };
    const answer = await ask("before", call, ctx);
    const reason = answer.objection ?? (edits ? answer.failure : undefined);
    if (reason) return { block: true, reason };
    if (!answer.failure) running.set(call.id, { call, written, note: answer.forAgent });
  });

  pi.on("tool_result", async (event, ctx) => {
    const started = running.get(event.toolCallId);
    if (!started) return;
    running.delete(event.toolCallId);
    const answer = await ask("after", started.call, ctx);
    const text = [started.note, answer.objection ?? answer.forAgent].filter(Boolean).join("\n\n");
    if (text) return { content: [...event.content, { type: "text" as const, text }] };
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    // A turn that the person broke off, or that failed, is not the agent's wish to stop.
    if (isSecondCopy || event.outcome !== "completed") return;
    const { objection: content } = await ask("stop", undefined, ctx);
    if (!content) return;
    const entry = { type: "custom_message" as const, customType: "gate", content, display: true };
    return { entries: [...event.entries, entry], continue: true };
  });
}
