// Answers as `eslint --format json --stdin --stdin-filename FILE` does, for ESLint 8, 9 and 10.
import fs from "node:fs";
import { observe, view } from "./files.mjs";
import { hasHelpers, home, require, serve } from "./serve.mjs";

/** @import { Answer, Question, Request } from "./protocol.js" */
/** @typedef {{ parseForESLint(text: string, options: object): any }} Parser */
/** @typedef {{ parser: Parser, options: Record<string, unknown> }} TypedParser */

const COMPILER = /[\\/](typescript[\\/]lib|typescript-estree[\\/]dist)[\\/]/;
/** These plugins read an imported file again when its time has changed. */
const REREADS = /[\\/]eslint-(plugin-import(-x)?|module-utils)[\\/]/;
/** These rules of theirs keep a graph of the imports, and never look again. */
const GRAPH_RULE = /\/(no-cycle|no-unused-modules)$/;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"][^'"]*|\bimport\s+type\b/g;
/** Past this many changed files, building the types anew is quicker than updating them. */
const MAX_UPDATES = 15;

view.real = true;
/** @type {typeof import("eslint")} */
const library = require(home);
if (!library.loadESLint && fs.existsSync("eslint.config.js")) throw new Error("needs ESLint 8.57");
const eslint = new (library.loadESLint ? await library.loadESLint() : library.ESLint)();

/** The files whose text the compiler holds. @type {Set<string>} */
const compiled = new Set();
/** What a plugin has looked at and may have kept, as "aspect path". @type {Set<string>} */
const kept = new Set();
/** The imports of each file that a graph of them may hold. @type {Map<string, string>} */
const imports = new Map();
let graphed = false;
/** @type {TypedParser | undefined} */
let lastTyped;

const read = (/** @type {string} */ file) =>
  fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
const importsOf = (/** @type {string} */ file) => String(read(file).match(IMPORT));

view.listener = (aspect, path, by) => {
  if (by === import.meta.url) return;
  if (COMPILER.test(by)) {
    if (aspect === "content") compiled.add(path);
  } else if (aspect !== "content" || !REREADS.test(by) || path.endsWith(".json")) {
    kept.add(`${aspect} ${path}`);
  } else if (graphed) {
    imports.set(path, "");
  }
};

/** Loads a file's config, and gives its parser if that uses types. @param {string} file */
async function typedParser(file) {
  view.real = true;
  try {
    if (await eslint.isPathIgnored(file)) return undefined;
    const config = await eslint.calculateConfigForFile(file);
    const { parser, parserOptions: options = {} } = config.languageOptions ?? config;
    if (options.programs) throw new Error("the config builds the types itself");
    graphed ||= Object.entries(config.rules ?? {}).some(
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
  for (const [path, module] of Object.entries(require.cache)) {
    if (/typescript-estree[\\/]dist[\\/]index\.js$/.test(path)) module?.exports.clearCaches();
  }
  compiled.clear();
}

/** typescript-eslint watches no files. It learns a file's new text only by parsing it. */
function update(/** @type {string} */ filePath, /** @type {TypedParser} */ { parser, options }) {
  try {
    parser.parseForESLint(read(filePath), { ...options, filePath });
  } catch {
    // It has taken the text before it finds a syntax error, or that the file is another project's.
  }
}

/** Whether the changes could be taken in. @param {Request} request */
async function catchUp({ changed, questions }) {
  const edited = changed.filter((it) => it.aspect === "content").map((it) => it.path);
  const reshaped = edited.length < changed.length || edited.some((file) => !fs.existsSync(file));
  if (
    changed.some(({ aspect, path }) => kept.has(`${aspect} ${path}`)) ||
    edited.some((file) => imports.has(file) && imports.get(file) !== importsOf(file)) ||
    (reshaped && (hasHelpers() || graphed))
  ) {
    return false;
  }
  const stale = edited.filter((file) => compiled.has(file));
  if (
    reshaped ||
    stale.length > MAX_UPDATES ||
    stale.some((it) => /\.json$|node_modules/.test(it))
  ) {
    forgetTypes();
    return true;
  }
  for (const file of stale) {
    const own = await typedParser(file);
    const parser = own ?? lastTyped;
    if (parser && !(own && file === questions[0].file)) update(file, parser);
  }
  return true;
}

/** What a file shows to its importers, or all of its text if the compiler cannot say. */
function declarations(/** @type {Question} */ { file, text }, /** @type {TypedParser} */ typed) {
  let emitted = text;
  try {
    const { program } = typed.parser.parseForESLint(text, {
      ...typed.options,
      filePath: file,
    }).services;
    const keep = (/** @type {string} */ name, /** @type {string} */ output) => {
      if (!name.endsWith(".map")) emitted = output + String(text.match(/@deprecated/g));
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
    return diagnostics.length > 0 ? text : emitted;
  } catch {
    return text;
  }
}

/** @param {Question} question @returns {Promise<Answer>} */
async function lint(question) {
  const { file, text } = question;
  const typed = await typedParser(file);
  if (typed) {
    compiled.add(file);
    observe("content", file, false);
  }
  if (question.arguments.includes("--declarations")) {
    return { status: 0, stdout: typed ? declarations(question, typed) : "", stderr: "" };
  }
  const results = await eslint.lintText(text, { filePath: file });
  const brief = results.map(({ filePath, messages }) => ({ filePath, messages }));
  return {
    status: results.some((it) => it.errorCount > 0) ? 1 : 0,
    stdout: JSON.stringify(brief),
    stderr: "",
  };
}

await serve(async (request) => {
  view.real = false;
  if (!(await catchUp(request))) return null;
  const answers = [];
  for (const question of request.questions) answers.push(await lint(question));
  for (const [file, known] of imports) if (!known) imports.set(file, importsOf(file));
  return answers;
});
