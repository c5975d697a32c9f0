// Stands between a tool and the file system: shows it the overlays, and notes what it looks at.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Aspect, Input } from "./protocol.mjs";

export const view = {
  overlays: new Map<string, string | null>(),
  /** A build's output, which never reaches the disk. */
  written: new Map<string, string>(),
  /** While a config loads, the tool sees the disk as it is. */
  real: false,
  /** Hears which script looks at what. */
  listener: (_aspect: Aspect, _path: string, _by: string) => {},
};

const inputs = new Map<string, Input>();
let reported = 0;
/** The real names of directories, for the length of one request. */
const directories = new Map<string, string>();
/** The names that each listed directory had when it was last looked at. */
const listings = new Map<string, string[]>();
let inside = false;

/** The inputs that are new since the last call. */
export function newInputs() {
  const fresh = [...inputs.values()].slice(reported);
  reported = inputs.size;
  directories.clear();
  return fresh;
}

export function observe(aspect: Aspect, path: string, real: boolean) {
  const key = `${aspect} ${real} ${path}`;
  if (!inputs.has(key)) {
    inputs.set(key, { aspect, path, real, existed: entry(path) !== undefined });
    if (aspect === "listing" && !real) listings.set(path, namesIn(path));
  }
}

/** Runs something whose reads are not the tool's. */
export function unobserved<T>(work: () => T) {
  const outer = inside;
  inside = true;
  try {
    return work();
  } finally {
    inside = outer;
  }
}

function entry(path: string) {
  try {
    return unobserved(() => fs.lstatSync(path, { throwIfNoEntry: false }));
  } catch {
    return undefined;
  }
}

/** Follows links, each of which is an input too. */
function realName(path: string, depth = 0): string {
  const parent = dirname(path);
  if (parent === path || depth > 40) return path;
  const directory = directories.get(parent) ?? realName(parent, depth);
  directories.set(parent, directory);
  const name = join(directory, basename(path));
  if (!entry(name)?.isSymbolicLink()) return name;
  observe("entry", name, true);
  return realName(resolve(directory, fs.readlinkSync(name)), depth + 1);
}

/** The names that overlays and output add to a directory, and whether each is a directory. */
function added(directory: string) {
  const names = new Map<string, boolean>();
  const prefix = directory + sep;
  for (const layer of [view.overlays, view.written]) {
    for (const [path, text] of layer) {
      if (text !== null && path.startsWith(prefix)) {
        const [name, deeper] = path.slice(prefix.length).split(sep);
        names.set(name, deeper !== undefined);
      }
    }
  }
  return names;
}

function namesIn(directory: string) {
  try {
    return listing(directory, undefined, () => unobserved(() => fs.readdirSync(directory))).map(
      String,
    );
  } catch {
    return [];
  }
}

/** The files that a listed directory has gained, at any depth, or null if it has lost an entry. */
export function gainsOf(directory: string): string[] | null {
  const before = listings.get(directory) ?? [];
  const now = namesIn(directory);
  listings.set(directory, now);
  if (before.some((name) => !now.includes(name))) return null;
  return now
    .filter((name) => !before.includes(name))
    .map((name) => join(directory, name))
    .flatMap((path) => {
      const mayHoldSources = added(path).size > 0 || entry(path)?.isDirectory();
      if (!mayHoldSources || basename(path) === "node_modules") return [path];
      listings.delete(path);
      return gainsOf(path) ?? [];
    });
}

/** A file's time follows its text, since plugins take the time for a version. */
function stats(text: string | undefined) {
  if (text === undefined) return fs.statSync(".");
  const mtimeMs = createHash("sha256").update(text).digest().readUInt32BE();
  const size = Buffer.byteLength(text);
  return Object.assign(fs.statSync(process.execPath), { size, mtimeMs, mtime: new Date(mtimeMs) });
}

/** What a call gives under the overlays. */
function overlaid(call: string, path: string, options: any, onDisk: () => any) {
  const text = view.written.get(path) ?? view.overlays.get(path);
  if (text === null) {
    if (call === "exists") return false;
    if (options?.throwIfNoEntry === false) return undefined;
    throw Object.assign(new Error(`ENOENT: no such file, ${path}`), { code: "ENOENT", path });
  }
  if (call === "readdir") return listing(path, options, onDisk);
  if (text === undefined && (entry(path) || added(path).size === 0)) return onDisk();
  if (call === "exists") return true;
  if (call === "access") return undefined;
  if (call === "realpath") return path;
  if (call === "stat" || call === "lstat") return stats(text);
  if (call !== "readFile" || text === undefined) throw new Error(`cannot ${call} ${path}`);
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? Buffer.from(text).toString(encoding) : Buffer.from(text);
}

function listing(directory: string, options: any, onDisk: () => (string | fs.Dirent)[]) {
  const more = added(directory);
  const kept = (more.size > 0 && !entry(directory) ? [] : onDisk()).filter((each) => {
    const name = typeof each === "string" ? each : each.name;
    more.delete(name);
    return view.overlays.get(join(directory, name)) !== null;
  });
  const extra = [...more].map(([name, isDirectory]) =>
    options?.withFileTypes
      ? {
          name,
          isFile: () => !isDirectory,
          isDirectory: () => isDirectory,
          isSymbolicLink: () => false,
        }
      : name,
  );
  return [...kept, ...extra];
}

/** The script that called a function. */
function caller(callee: Function) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, frames) => frames[0]?.getFileName() ?? "";
  Error.stackTraceLimit = 1;
  const trace = { stack: "" };
  Error.captureStackTrace(trace, callee);
  const script = trace.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return script;
}

/** Only synchronous calls see overlays: rules and compilers make no others. */
function intercept(
  owner: any,
  name: string,
  call: string,
  aspect: Aspect,
  synchronous = name.endsWith("Sync"),
) {
  const original = owner[name];
  if (!original) return;
  function intercepted(target: unknown, ...rest: any[]) {
    const given = target instanceof URL ? fileURLToPath(target) : target;
    const onDisk = () => original.call(owner, target, ...rest);
    if (inside || typeof given !== "string") return onDisk();
    const by = caller(intercepted);
    const real = view.real || !synchronous || by.startsWith("node:");
    return unobserved(() => {
      const path = realName(resolve(given));
      if (!view.written.has(path)) observe(aspect, path, real);
      if (real) return onDisk();
      view.listener(aspect, path, by);
      return overlaid(call, path, rest[0], onDisk);
    });
  }
  owner[name] = Object.defineProperties(intercepted, Object.getOwnPropertyDescriptors(original));
}

const CALLS: [Aspect, string[]][] = [
  ["entry", ["access", "exists", "lstat", "realpath", "stat"]],
  ["content", ["open", "readFile"]],
  ["listing", ["opendir", "readdir"]],
];
for (const [aspect, calls] of CALLS) {
  for (const call of calls) {
    intercept(fs, call, call, aspect);
    intercept(fs, `${call}Sync`, call, aspect);
    intercept(fs.promises, call, call, aspect);
  }
}
intercept(fs.realpathSync, "native", "realpath", "entry", true);
syncBuiltinESMExports();
