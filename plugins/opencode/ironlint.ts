// IronLint's plugin for OpenCode. It forwards tool calls to `ironlint hook opencode` and decides
// nothing. OpenCode calls every export as a plugin, so there must be only one.
import { type Call, feedback, forward } from "../hook.ts";

const EDIT_TOOLS = ["edit", "write", "apply_patch"];
const READING_TOOLS = ["read", "glob", "grep", "list"];

const HEADLESS = process.argv.slice(2).includes("run");

type Shared = {
  hosts: WeakSet<object>;
  /** The sessions whose start IronLint was told of, each with its directory. */
  started: Map<string, string>;
  /** The sessions that were sent back to work, and whose next message is therefore ours. */
  held: Set<string>;
  stops?: Promise<unknown>;
  letGo?: () => void;
};

// The parts of OpenCode's interface that are used here; importing them would need an install.
type Speaker = { agent?: string; model?: { providerID: string; modelID: string } };
type Text = { type: "text"; text: string };
type Part = { id: string; type: string; synthetic?: boolean; text?: string };
type ToolUse = { tool: string; sessionID: string; callID: string };
type ToolResult = { output?: string; content?: Text[] };
type Host = {
  directory: string;
  client: {
    tui: {
      showToast(request: { body: { message: string; variant: "warning" } }): Promise<unknown>;
    };
    session: {
      prompt(request: {
        path: { id: string };
        body: Speaker & { parts: Text[] };
      }): Promise<unknown>;
    };
  };
};
type BusEvent =
  | {
      type: "session.created" | "session.updated";
      properties: { info: { id: string; parentID?: string } };
    }
  | {
      type: "session.idle" | "session.error" | "permission.asked";
      properties: { sessionID: string; error?: { name: string } };
    }
  | {
      type: "message.part.updated";
      properties: { part: ToolUse & { state?: { status: string } } };
    };

export default async function (host: Host) {
  const copies = globalThis as { [key: symbol]: Shared | undefined };
  const shared: Shared = (copies[Symbol.for("ironlint.opencode")] ??= {
    hosts: new WeakSet(),
    started: new Map(),
    held: new Set(),
  });
  // Installed for both the user and the project, the copy that loads first does the work.
  if (shared.hosts.has(host.client)) return {};
  shared.hosts.add(host.client);

  const { client, directory: cwd } = host;
  const parents = new Map<string, string>();
  const speakers = new Map<string, Speaker>();
  const running = new Map<string, { call: Call; note?: string }>();
  let queue: Promise<unknown> = Promise.resolve();

  /** A subagent's changes are those of the session that started it. */
  function top(session: string): string {
    const parent = parents.get(session);
    return parent ? top(parent) : session;
  }

  async function ask(event: string, session: string, call?: Call) {
    const answer = await forward("opencode", { event, session: top(session), cwd, ...call });
    tell(answer.forPerson);
    return answer;
  }

  /** `opencode run` shows no toast, and stderr would tear the terminal interface. */
  function tell(message: string | undefined) {
    if (!message) return;
    client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    if (HEADLESS || !process.stderr.isTTY) console.error(message);
  }

  async function after({ sessionID, callID }: ToolUse): Promise<string> {
    const started = running.get(sessionID + callID);
    if (!started) return "";
    running.delete(sessionID + callID);
    return feedback(started.note, await ask("after", sessionID, started.call));
  }

  async function stop(id: string) {
    const speaker = speakers.get(id);
    speakers.delete(id);
    if (!speaker || parents.has(id)) return;
    const { objection: text } = await ask("stop", id);
    if (!text) return;
    if (HEADLESS) tell(text);
    shared.held.add(id);
    const body = { ...speaker, parts: [{ type: "text" as const, text }] };
    await client.session.prompt({ path: { id }, body }).catch((error) => tell(`${error}\n${text}`));
  }

  /** OpenCode has no event for a resumed session, so a session starts with its first prompt. */
  async function prompt(id: string): Promise<string> {
    const start = shared.started.has(id) ? undefined : await ask("start", id);
    shared.started.set(id, cwd);
    return feedback(start?.forAgent, await ask("prompt", id));
  }

  async function end() {
    for (const [id, directory] of shared.started) {
      if (directory === cwd && shared.started.delete(id)) await ask("end", id);
    }
  }

  return {
    "chat.message": async (
      { sessionID, agent, model }: Speaker & { sessionID: string },
      { parts }: { parts: Part[] },
    ) => {
      // What is typed while the agent works joins the running turn.
      const beginsTurn = !shared.held.delete(sessionID) && !speakers.has(sessionID);
      speakers.set(sessionID, { agent, model });
      const typed = parts.findLast((part) => part.type === "text" && !part.synthetic);
      if (!beginsTurn || !typed || parents.has(sessionID)) return;
      const text = await prompt(sessionID);
      if (text) parts.push({ ...typed, id: `${typed.id}i`, text, synthetic: true });
    },

    "tool.execute.before": async (
      { tool, sessionID, callID }: ToolUse,
      { args }: { args: unknown },
    ) => {
      if (READING_TOOLS.includes(tool)) return;
      const call = { id: callID, tool, args };
      // The calls of a message come at once. Asked in turn, IronLint can judge their sum.
      const asked = queue.then(() => ask("before", sessionID, call));
      queue = asked;
      const answer = await asked;
      const reason = answer.objection ?? (EDIT_TOOLS.includes(tool) ? answer.failure : undefined);
      if (reason) throw new Error(reason);
      if (!answer.failure) running.set(sessionID + callID, { call, note: answer.forAgent });
    },

    "tool.execute.after": async (use: ToolUse, result: ToolResult) => {
      const text = await after(use);
      if (text && result.content) result.content.push({ type: "text", text });
      else if (text) result.output = `${result.output ?? ""}\n\n${text}`;
    },

    event: async ({ event }: { event: BusEvent }) => {
      switch (event.type) {
        case "session.created":
        case "session.updated": {
          const { id, parentID } = event.properties.info;
          if (parentID) parents.set(id, parentID);
          return;
        }
        case "message.part.updated":
          // A call that fails has no hook of its own. What it left is owed at the stop.
          if (event.properties.part.state?.status === "error") await after(event.properties.part);
          return;
        case "session.error":
          // A turn that the person broke off, or that failed, is not the agent's wish to stop.
          // After an overflow, though, OpenCode shortens the history and goes on.
          if (event.properties.error?.name === "ContextOverflowError") return;
          speakers.delete(event.properties.sessionID);
          return;
        case "permission.asked":
          // Once `opencode run` is ending, nobody is left to answer.
          return shared.letGo?.();
        case "session.idle":
          shared.stops = Promise.all([shared.stops, stop(event.properties.sessionID)]);
      }
    },

    // `opencode run` ends as soon as the session is idle, but it waits for this. An agent that is
    // sent back then goes on under a new copy of this plugin.
    dispose: () =>
      new Promise<void>(async (resolve) => {
        if (HEADLESS) {
          shared.letGo = resolve;
          for (let awaited; awaited !== shared.stops;) await (awaited = shared.stops);
        }
        await end();
        resolve();
      }),
  };
}
