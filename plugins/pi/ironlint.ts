// IronLint's extension for pi. It forwards tool calls to `ironlint hook pi` and decides nothing.
import { access, readFile } from "node:fs/promises";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Call, feedback, forward } from "../hook.ts";

const EDIT_TOOLS = ["edit", "write"];
const READING_TOOLS = ["read", "grep", "find", "ls"];

type Written = { path: string; content: string };

async function ask(event: string, call: Call | undefined, ctx: ExtensionContext) {
  const session = ctx.sessionManager.getSessionId();
  // In pi's other modes a dialog is answered by a program, or by nobody.
  const canAsk = ctx.mode === "tui";
  const answer = await forward("pi", { event, session, cwd: ctx.cwd, canAsk, ...call });
  if (answer.forPerson && ctx.hasUI) ctx.ui.notify(answer.forPerson, "warning");
  else if (answer.forPerson) console.error(answer.forPerson);
  return answer;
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

  // What IronLint says between turns, which the model gets with the next prompt.
  const notes: (string | undefined)[] = [];

  pi.on("session_start", async (event, ctx) => {
    isSecondCopy = claimed.has(event);
    claimed.add(event);
    if (isSecondCopy || event.reason === "reload") return;
    notes.push((await ask("start", undefined, ctx)).forAgent);
  });

  pi.on("input", async (event, ctx) => {
    // What is typed while the agent works joins the running turn.
    if (isSecondCopy || event.source === "extension" || event.streamingBehavior) return;
    notes.push((await ask("prompt", undefined, ctx)).forAgent);
  });

  pi.on("before_agent_start", () => {
    const content = notes.splice(0).filter(Boolean).join("\n\n");
    if (content) return { message: { customType: "gate", content, display: false } };
  });

  pi.on("session_shutdown", async (event, ctx) => {
    if (!isSecondCopy && event.reason !== "reload") await ask("end", undefined, ctx);
  });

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
    const granted = answer.question && (await ctx.ui.confirm("IronLint", answer.question));
    const reason = granted ? undefined : (answer.objection ?? (edits ? answer.failure : undefined));
    if (reason) return { block: true, reason };
    if (!answer.failure) running.set(call.id, { call, written, note: answer.forAgent });
  });

  pi.on("tool_result", async (event, ctx) => {
    const started = running.get(event.toolCallId);
    if (!started) return;
    running.delete(event.toolCallId);
    const text = feedback(started.note, await ask("after", started.call, ctx));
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
