// Answers as `eslint --format json --stdin --stdin-filename FILE` does, for ESLint 8, 9 and 10.
import fs from "node:fs";
import { relative, sep } from "node:path";
import { gainsOf, observe, view } from "./files.mjs";
import { hasHelpers, home, require, serve } from "./serve.mjs";
import type { Answer, Question, Request } from "./protocol.mjs";

interface TypedParser {
  parser: { parseForESLint(text: string, options: object): any };
  options: Record<string, unknown>;
}

const COMPILER = /[\\/](typescript[\\/]lib|typescript-estree[\\/]dist)[\\/]/;
/** These plugins read an imported file again when its time has changed. */
const REREADS = /[\\/]eslint-(plugin-import(-x)?|module-utils)[\\/]/;
/** This rule of theirs keeps a graph of the imports, and never looks again. */
const GRAPH_RULE = /\/no-unused-modules$/;
const SOURCE = /(?<!\.d)\.[cm]?[jt]sx?$/;
const MODULE = /^\s*(import|export)\b/m;
const GLOBAL = /\bdeclare\s+(global|module)\b|<reference\b/;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"][^'"]*|\bimport\s+type\b/g;
/** Past this many changed files, building the types anew is quicker than updating them. */
const MAX_UPDATES = 15;

view.real = true;
const library: typeof import("eslint") = require(home);
if (!library.loadESLint && fs.existsSync("eslint.config.js")) throw new Error("needs ESLint 8.57");
const eslint = new (library.loadESLint ? await library.loadESLint() : library.ESLint)();

/** The files whose text the compiler holds. */
const compiled = new Set<string>();
/** What a plugin has looked at and may have kept, as "aspect path". */
const kept = new Set<string>();
/** The imports of each file that those plugins have read, or null if it is no module. */
const imports = new Map<string, string | null | undefined>();
/** Each word of each import so far. A resolver may remember that it found no such file. */
const imported = new Set<string>();
const unscanned = new Set<string>();
let graphed = false;
let lastTyped: TypedParser | undefined;

const read = (file: string) =>
  fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, "utf8") : "";
const importsIn = (text: string) => (MODULE.test(text) ? String(text.match(IMPORT)) : null);
const wordsOf = (text: string) => text.split(/[^\w$-]+/);
const modules = (name: RegExp) =>
  Object.entries(require.cache).flatMap(([path, it]) => (name.test(path) ? [it?.exports] : []));

view.listener = (aspect, path, by) => {
  if (by === import.meta.url) return;
  if (COMPILER.test(by)) {
    if (aspect === "content") compiled.add(path);
    if (aspect === "content" && !path.includes("node_modules")) unscanned.add(path);
  } else if (aspect !== "content" || !REREADS.test(by) || path.endsWith(".json")) {
    kept.add(`${aspect} ${path}`);
  } else {
    imports.set(path, undefined);
    unscanned.add(path);
  }
};

/** Loads a file's config, and gives its parser if that uses types. */
async function typedParser(file: string) {
  view.real = true;
  try {
    if (await eslint.isPathIgnored(file)) return undefined;
    const config = await eslint.calculateConfigForFile(file);
    const { parser, parserOptions: options = {} } = config.languageOptions ?? config;
    if (options.programs) throw new Error("the config builds the types itself");
    graphed ||= Object.entries<unknown[]>(config.rules ?? {}).some(
      ([rule, [level]]) => GRAPH_RULE.test(rule) && level !== 0 && level !== "off",
    );
    if (
      !parser ||
      !(options.project || options.projectService || options.EXPERIMENTAL_useProjectService)
    ) {
      return undefined;
    }
    lastTyped = {
      parser: typeof parser === "string" ? require(parser) : parser,
      // ESLint adds these for every parser.
      options: { ...options, comment: true, loc: true, range: true, tokens: true },
    };
    return lastTyped;
  } finally {
    view.real = false;
  }
}

function forgetTypes() {
  for (const it of modules(/typescript-estree[\\/]dist[\\/]index\.js$/)) it.clearCaches();
  compiled.clear();
}

/** typescript-eslint watches no files. It learns a file's new text only by parsing it. */
function update(filePath: string, { parser, options }: TypedParser) {
  try {
    parser.parseForESLint(read(filePath), { ...options, filePath });
    return true;
  } catch {
    // It has taken the text before it finds a syntax error, or that the file is another project's.
    return false;
  }
}

/** Whether a new file is a module that matters to no other, since no import has named it yet. */
function standsApart(file: string, directory: string) {
  const steps = relative(directory, file).split(sep);
  const names = steps.map((step) => wordsOf(step)[0]);
  return (
    SOURCE.test(file) &&
    MODULE.test(read(file)) &&
    !GLOBAL.test(read(file)) &&
    // An index file answers to the name of its directory.
    names[0] !== "index" &&
    !imported.has(names[0])
  );
}

/** The new files, if they all stand apart and no other file has come or gone. */
function plainAdditions(changed: Request["changed"]) {
  const files: string[] = [];
  let plain = true;
  for (const { aspect, path } of changed) {
    if (aspect === "listing") {
      const gains = gainsOf(path);
      plain &&= gains !== null && gains.every((file) => standsApart(file, path));
      files.push(...(gains ?? []));
    } else {
      plain &&= aspect === "content" && fs.existsSync(path);
    }
  }
  return plain ? files : null;
}

/** Whether the changes could be taken in. */
async function catchUp({ changed, questions }: Request) {
  const edited = changed.filter((it) => it.aspect === "content").map((it) => it.path);
  const fresh = plainAdditions(changed);
  const relinked = edited.filter(
    (file) => imports.has(file) && imports.get(file) !== importsIn(read(file)),
  );
  const reshaped = !fresh || fresh.length > 0 || relinked.length > 0;
  if (
    changed.some(({ aspect, path }) => kept.has(`${aspect} ${path}`)) ||
    // The plugins never again read a file that was no module.
    relinked.some((file) => imports.get(file) === null) ||
    (reshaped && graphed) ||
    (!fresh && hasHelpers())
  ) {
    return false;
  }
  for (const file of [...edited, ...(fresh ?? [])]) unscanned.add(file);
  if (reshaped) {
    // no-cycle remembers which files lie on a cycle.
    for (const it of modules(/eslint-plugin-import[\\/]lib[\\/]scc\.js$/)) it.default.clearCache();
  }
  const stale = edited.filter((file) => compiled.has(file));
  if (
    !fresh ||
    fresh.length + stale.length > MAX_UPDATES ||
    stale.some((it) => /\.json$|node_modules/.test(it))
  ) {
    forgetTypes();
    return true;
  }
  for (const file of compiled.size > 0 ? fresh : []) {
    const own = await typedParser(file);
    if (!own || !update(file, own)) {
      forgetTypes();
      return true;
    }
    compiled.add(file);
  }
  // The first question has the parser read its file anyway, unless it asks only for the config.
  const parsed = questions[0].arguments.includes("--print-config") ? undefined : questions[0].file;
  for (const file of stale) {
    const own = await typedParser(file);
    const parser = own ?? lastTyped;
    if (parser && !(own && file === parsed)) update(file, parser);
  }
  return true;
}

/** What a file shows to its importers, or nothing if the compiler cannot say. */
function declarations({ file, text }: Question, typed: TypedParser) {
  let emitted = "";
  try {
    const { program } = typed.parser.parseForESLint(text, {
      ...typed.options,
      filePath: file,
    }).services;
    const keep = (name: string, output: string) => {
      if (!name.endsWith(".map")) emitted = output;
    };
    // The last argument overrides noEmit.
    const { diagnostics } = program.emit(
      program.getSourceFile(file),
      keep,
      undefined,
      true,
      undefined,
      true,
    );
    return diagnostics.length > 0 ? "" : emitted;
  } catch {
    return "";
  }
}

async function lint(question: Question): Promise<Answer> {
  const { file, text } = question;
  const typed = await typedParser(file);
  if (typed) {
    compiled.add(file);
    observe("content", file, false);
  }
  if (question.arguments.includes("--print-config")) {
    const { parser, plugins } = await eslint.calculateConfigForFile(file);
    return { status: 0, stdout: JSON.stringify({ parser, plugins }), stderr: "" };
  }
  if (question.arguments.includes("--declarations")) {
    const stdout = typed ? declarations(question, typed) : "untyped";
    return { status: 0, stdout, stderr: "" };
  }
  const results = await eslint.lintText(text, { filePath: file });
  const brief = results.map(({ filePath, messages }) => ({ filePath, messages }));
  return {
    status: results.some((it) => it.errorCount > 0) ? 1 : 0,
    stdout: JSON.stringify(brief),
    stderr: "",
  };
}

function noteImports(questions: Question[]) {
  const texts = questions.map((it) => it.text);
  for (const file of unscanned) {
    const text = read(file);
    texts.push(text);
    if (imports.has(file)) imports.set(file, importsIn(text));
  }
  unscanned.clear();
  for (const word of texts.flatMap((it) => it.match(IMPORT) ?? []).flatMap(wordsOf)) {
    imported.add(word);
  }
}

await serve(async (request) => {
  view.real = false;
  if (!(await catchUp(request))) return null;
  const answers = [];
  for (const question of request.questions) answers.push(await lint(question));
  noteImports(request.questions);
  return answers;
});
