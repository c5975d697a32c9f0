// Answers as `tsc --noEmit` or `tsc --build` does, for the versions whose compiler is a library,
// and as vue-tsc does.
import { Module } from "node:module";
import { resolve } from "node:path";
import { view } from "./files.mjs";
import { home, require, serve } from "./serve.mjs";
import type * as TS from "typescript";
import type { Request } from "./protocol.mjs";

interface Builder extends TS.EmitAndSemanticDiagnosticsBuilderProgram {
  releaseProgram?(): void;
  state?: BuilderState;
  getState?(): BuilderState;
}

interface BuilderState {
  program?: TS.Program;
  fileInfos: Map<string, { version: string; signature?: string }>;
}

interface Project {
  sources: Map<string, TS.SourceFile>;
  builder?: Builder;
  host?: TS.CompilerHost;
  reshaped?: boolean;
}

const forVue = require("./package.json").name === "vue-tsc";
const ts: typeof TS = forVue ? patchedForVue() : require(home);
/** By the path of the config. */
const projects = new Map<unknown, Project>();
let config: TS.ParsedCommandLine | undefined;
let ahead = false;
/** How often files have come or gone, or settings have changed. */
let shape = 0;

/** vue-tsc patches and loads the compiler's script that it is given, but does not return it. */
function patchedForVue() {
  const library = require.resolve("typescript/lib/typescript.js");
  const modules: any = Module.prototype;
  const compile = modules._compile;
  let loaded: any;
  modules._compile = function (code: string, name: string, ...rest: unknown[]) {
    if (name === library) {
      loaded = this;
      // vue-tsc appends this outside the library's scope. It labels build info, which is not kept.
      code += "\nfunction getVersionWithLanguagePlugins() { return module.exports.version; }";
    }
    return compile.call(this, code, name, ...rest);
  };
  require(home).run(library);
  modules._compile = compile;
  return loaded.exports;
}

/** The program holds the code that is generated for such a file, and not the file itself. */
const isComponent = (path: string) => forVue && !/\.([cm]?[jt]sx?|json)$/.test(path);

const stateOf = (builder?: Builder) => builder?.state ?? builder?.getState?.();

/** Whether any project had the file as a source. */
function forget(path: string) {
  const users = [...projects.values()].filter((it) => it.sources.has(path));
  for (const project of users) {
    if (!isComponent(path)) sign(project, project.sources.get(path));
    project.sources.delete(path);
  }
  return users.length > 0;
}

/**
 * A builder checks a file's importers again if the digest of its declarations changes. Since
 * TypeScript 5 it has none before the file's first edit, so that edit would always count.
 */
function sign({ builder, host }: Project, source: any) {
  const state = stateOf(builder);
  const info = state?.fileInfos.get(source.resolvedPath);
  if (!state?.program || !info || info.signature !== info.version || source.isDeclarationFile)
    return;
  const keep = (signature: string) => (info.signature = signature);
  (ts as any).BuilderState?.computeDtsSignature?.(state.program, source, undefined, host, keep);
}

function resolveAnew() {
  config = undefined;
  shape++;
  projects.forEach((project) => (project.reshaped = true));
}

function catchUp(changed: Request["changed"]) {
  const edited = changed.filter((it) => it.aspect === "content").map((it) => it.path);
  const reshaped = edited.length < changed.length || edited.some((it) => !ts.sys.fileExists(it));
  // A JSON file may be a config or a manifest, and a build's output may be that of a deleted file.
  const settings = edited.filter((path) => !forget(path) || path.endsWith(".json"));
  // A new manifest may turn the files below it into another kind of module.
  settings.push(...changed.map((it) => it.path).filter((path) => path.endsWith("package.json")));
  if (settings.some((it) => !/\.[cm]?[jt]sx?$/.test(it)) || (reshaped && view.written.size > 0)) {
    projects.clear();
    view.written.clear();
  }
  if (reshaped || settings.length > 0) resolveAnew();
}

/** A program that keeps the last one's syntax trees, and its findings where nothing affects them. */
const createProgram: TS.CreateProgram<Builder> = (
  roots,
  options = {},
  given,
  _,
  configErrors,
  references,
) => {
  const project: Project = projects.get(options.configFilePath) ?? { sources: new Map() };
  projects.set(options.configFilePath, project);
  const host = given ?? ts.createIncrementalCompilerHost(options);
  const keeping: TS.CompilerHost & { disableUseFileVersionAsSignature: boolean } = {
    ...host,
    // This is how TypeScript 4 is made to know each file's declarations.
    disableUseFileVersionAsSignature: ahead && !project.builder,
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
  if (forVue) {
    // Vue's layer keeps its settings and resolved imports for as long as the options are the same.
    options.shape = shape;
    // What it generates for a component may depend on which others there are.
    if (project.reshaped) {
      project.builder = undefined;
      [...project.sources.keys()].filter(isComponent).forEach((it) => project.sources.delete(it));
    }
  }
  if (project.reshaped) project.builder?.releaseProgram?.();
  project.reshaped = false;
  project.host = keeping;
  project.builder = ts.createEmitAndSemanticDiagnosticsBuilderProgram(
    roots,
    options,
    keeping,
    project.builder,
    configErrors,
    references,
  );
  // A build expects each project to write its build info, even when nothing has changed.
  Object.assign(stateOf(project.builder) ?? {}, { buildInfoEmitPending: true });
  // It would also drop the program as soon as it is done with it.
  return { ...project.builder, releaseProgram() {} };
};

/** As the command line, each stage is reached only if those before it found nothing. */
function check(line: string[]) {
  const unreadable: TS.Diagnostic[] = [];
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
  const found: TS.Diagnostic[] = [];
  const system: TS.System = {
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
