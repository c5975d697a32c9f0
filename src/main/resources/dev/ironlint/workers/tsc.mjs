// Answers as `tsc --noEmit` or `tsc --build` does, for the versions whose compiler is a library.
import { resolve } from "node:path";
import { view } from "./files.mjs";
import { home, require, serve } from "./serve.mjs";

/** @import * as TS from "typescript" */
/** @import { Request } from "./protocol.js" */
/** @typedef {TS.EmitAndSemanticDiagnosticsBuilderProgram & Internals} Builder */
/** @typedef {{ releaseProgram?(): void, state?: object, getState?(): object }} Internals */
/** @typedef {{ sources: Map<string, TS.SourceFile>, builder?: Builder, reshaped?: boolean }} Project */

/** @type {typeof TS} */
const ts = require(home);
/** By the path of the config. @type {Map<unknown, Project>} */
const projects = new Map();
/** @type {TS.ParsedCommandLine | undefined} */
let config;
let ahead = false;

/** Whether any project had the file as a source. @param {string} path */
function forget(path) {
  return [...projects.values()].filter((it) => it.sources.delete(path)).length > 0;
}

function resolveAnew() {
  config = undefined;
  projects.forEach((project) => (project.reshaped = true));
}

/** @param {Request["changed"]} changed */
function catchUp(changed) {
  const edited = changed.filter((it) => it.aspect === "content").map((it) => it.path);
  const reshaped = edited.length < changed.length || edited.some((it) => !ts.sys.fileExists(it));
  // A JSON file may be a config or a manifest, and a build's output may be that of a deleted file.
  const settings = edited.filter((path) => !forget(path) || path.endsWith(".json"));
  if (settings.some((it) => !/\.[cm]?[jt]sx?$/.test(it)) || (reshaped && view.written.size > 0)) {
    projects.clear();
    view.written.clear();
  }
  if (reshaped || settings.length > 0) resolveAnew();
}

/**
 * A program that keeps the last one's syntax trees, and its findings where nothing affects them.
 * @type {TS.CreateProgram<Builder>}
 */
function createProgram(roots, options = {}, given, _, configErrors, references) {
  /** @type {Project} */
  const project = projects.get(options.configFilePath) ?? { sources: new Map() };
  projects.set(options.configFilePath, project);
  const host = given ?? ts.createIncrementalCompilerHost(options);
  /** @type {TS.CompilerHost & { disableUseFileVersionAsSignature: boolean }} */
  const keeping = {
    ...host,
    // Knowing each file's declarations spares its importers from the first edit on.
    disableUseFileVersionAsSignature: ahead,
    jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeErrors,
    getSourceFile(name, ...rest) {
      const path = ts.sys.realpath?.(name) ?? resolve(name);
      const known = project.sources.get(path);
      if (known?.fileName === name) return known;
      const source = host.getSourceFile(name, ...rest);
      if (source) project.sources.set(path, source);
      return source;
    },
  };
  if (project.reshaped) project.builder?.releaseProgram?.();
  project.reshaped = false;
  project.builder = ts.createEmitAndSemanticDiagnosticsBuilderProgram(
    roots,
    options,
    keeping,
    project.builder,
    configErrors,
    references,
  );
  // A build expects each project to write its build info, even when nothing has changed.
  Object.assign(project.builder.state ?? project.builder.getState?.() ?? {}, {
    buildInfoEmitPending: true,
  });
  // It would also drop the program as soon as it is done with it.
  return { ...project.builder, releaseProgram() {} };
}

/** As the command line, each stage is reached only if those before it found nothing. */
function check(/** @type {string[]} */ line) {
  /** @type {TS.Diagnostic[]} */
  const unreadable = [];
  config ??= ts.getParsedCommandLineOfConfigFile(
    resolve("tsconfig.json"),
    ts.parseCommandLine(line).options,
    {
      ...ts.sys,
      onUnRecoverableConfigFileDiagnostic: (it) => unreadable.push(it),
    },
  );
  if (!config) return unreadable;
  const { fileNames, options, projectReferences } = config;
  const errors = ts.getConfigFileParsingDiagnostics(config);
  const program = createProgram(
    fileNames,
    options,
    undefined,
    undefined,
    errors,
    projectReferences,
  );
  const checksDeclarations =
    (options.declaration || options.composite) && !/^(4\.|5\.[0-5]\.)/.test(ts.version);
  const stages = [
    () => program.getSyntacticDiagnostics(),
    () => [...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()],
    () => program.getSemanticDiagnostics(),
    () => (checksDeclarations ? program.getDeclarationDiagnostics() : []),
  ];
  for (const stage of stages) {
    const found = stage();
    if (found.length > 0) return [...errors, ...found];
  }
  return errors;
}

function build() {
  /** @type {TS.Diagnostic[]} */
  const found = [];
  /** @type {TS.System} */
  const system = {
    ...ts.sys,
    createDirectory() {},
    deleteFile() {},
    setModifiedTime() {},
    write() {},
    writeFile(name, text) {
      const path = resolve(name);
      if (!/\.(d\.[cm]?ts|json)$/.test(path) || view.written.get(path) === text) return;
      if (!view.written.has(path)) resolveAnew();
      view.written.set(path, text);
      forget(path);
    },
  };
  const host = ts.createSolutionBuilderHost(system, createProgram, (it) => found.push(it));
  ts.createSolutionBuilder(host, ["."], { force: true }).build();
  return found;
}

await serve(async (request) => {
  ahead = request.ahead;
  catchUp(request.changed);
  return request.questions.map((question) => {
    const found = question.arguments.includes("--build") ? build() : check(question.arguments);
    const stdout = ts.formatDiagnostics(ts.sortAndDeduplicateDiagnostics(found), {
      getCanonicalFileName: (name) => name,
      getCurrentDirectory: () => process.cwd(),
      getNewLine: () => "\n",
    });
    return { status: found.length > 0 ? 2 : 0, stdout, stderr: "" };
  });
});
