// The loop that each Node worker runs. Its first argument is the directory of the tool's package.
import childProcess from "node:child_process";
import fs from "node:fs";
import { Session } from "node:inspector";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import threads from "node:worker_threads";
import { newInputs, observe, unobserved, view } from "./files.mjs";
import type { Reply, Request, Tool } from "./protocol.mjs";

export const home = process.argv[2];
export const require = createRequire(join(home, "package.json"));

/** Whether the tool has helpers whose reads cannot be seen: native code, threads or programs. */
let helped = false;
export const hasHelpers = () => helped;

function noteHelper(owner: any, name: string) {
  owner[name] = new Proxy(owner[name], {
    apply: (call, self, rest) => ((helped = true), Reflect.apply(call, self, rest)),
    construct: (type, rest, subtype) => ((helped = true), Reflect.construct(type, rest, subtype)),
  });
}

function entries(directory: string) {
  try {
    return unobserved(() => fs.readdirSync(directory, { withFileTypes: true }));
  } catch {
    return [];
  }
}

const walked = new Set<string>();

/** What such helpers read, as a rule: which files there are, and the settings among them. */
function observeTree(directory: string) {
  if (walked.has(directory)) return;
  walked.add(directory);
  observe("listing", directory, false);
  for (const each of entries(directory)) {
    const path = join(directory, each.name);
    if (each.isDirectory()) {
      if (!/^(\.|node_modules$)/.test(each.name)) observeTree(path);
    } else if (/^\.(?!.*cache)|config|^package\.json$|\.css$/.test(each.name)) {
      observe("content", path, true);
    }
  }
}

/** Only the debugger knows every script that was loaded, ES modules included. */
function observeScripts() {
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => {
    if (url.startsWith("file:")) observe("content", fileURLToPath(url), true);
  });
  session.post("Debugger.enable");
  session.disconnect();
}

export async function serve(tool: Tool) {
  const write = process.stdout.write.bind(process.stdout);
  // A config may print.
  process.stdout.write = () => true;
  noteHelper(process, "dlopen");
  noteHelper(threads, "Worker");
  for (const name of ["spawn", "spawnSync", "execSync", "execFileSync", "fork"]) {
    noteHelper(childProcess, name);
  }
  syncBuiltinESMExports();
  observe("content", process.execPath, true);
  for await (const line of createInterface({ input: process.stdin })) {
    const request: Request = JSON.parse(line);
    view.overlays = new Map(Object.entries(request.overlays));
    const answers = await tool(request);
    if (helped) {
      for (const { aspect, path } of request.changed) {
        if (aspect === "listing" && walked.delete(path)) observeTree(path);
      }
      observeTree(process.cwd());
    }
    const inputs = newInputs();
    if (inputs.some((input) => input.real && input.aspect === "content")) {
      observeScripts();
      for (const module of Object.keys(require.cache)) observe("content", module, true);
      for (let above = process.cwd(); helped && above !== dirname(above); above = dirname(above)) {
        for (const name of [".editorconfig", ".prettierrc", ".prettierrc.json", "tsconfig.json"]) {
          observe("content", join(above, name), true);
        }
      }
      inputs.push(...newInputs());
    }
    const reply: Reply = answers
      ? { answers, inputs, bytes: process.memoryUsage.rss() }
      : { restart: true };
    write(`${JSON.stringify(reply)}\n`);
  }
  process.exit();
}
