// Prints what `eslint --print-config` would for each file named on stdin, each distinct answer once.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const library: typeof import("eslint") = createRequire(path.resolve("package.json"))("eslint");
const eslint = new (library.loadESLint ? await library.loadESLint() : library.ESLint)();

// Only the debugger knows which file a function comes from. It answers this thread at once.
const session = new Session();
const scripts = new Map<string, string>();
session.connect();
session.on("Debugger.scriptParsed", ({ params }) => scripts.set(params.scriptId, params.url));
session.post("Debugger.enable");
session.post("Debugger.setSkipAllPauses", { skip: true });

/** The installed package that holds a function, as `name@version`. */
function release(code: Function) {
  let url = "";
  Object.assign(globalThis, { located: code });
  session.post("Runtime.evaluate", { expression: "located" }, (_, { result }) =>
    session.post("Runtime.getProperties", { objectId: result.objectId ?? "" }, (_, found) => {
      const place = found.internalProperties?.find(({ name }) => name === "[[FunctionLocation]]");
      url = scripts.get(place?.value?.value.scriptId) ?? "";
    }),
  );
  const home = url.match(/^file:.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//);
  const manifest = home && fileURLToPath(`${home[0]}package.json`);
  if (!manifest || !fs.existsSync(manifest)) return "";
  return `${home[1]}@${JSON.parse(fs.readFileSync(manifest, "utf8")).version} `;
}

/** Configs share most of their rules, and each is located only once. */
const digests = new Map<Function, string>();

/** The code behind a plugin's rule, so that a rule is not taken for kept by its name alone. */
function digest(config: any, rule: string) {
  const plugin = Object.keys(config.plugins ?? {}).find((name) => rule.startsWith(`${name}/`));
  const code = plugin && config.plugins[plugin].rules?.[rule.slice(plugin.length + 1)];
  if (!code) return undefined;
  const create = code.create ?? code;
  if (!digests.has(create)) {
    const hash = createHash("sha256").update(String(create)).digest("hex");
    digests.set(create, release(create) + hash);
  }
  return digests.get(create);
}

function describe(config: any) {
  return JSON.stringify({
    rules: config.rules,
    languageOptions: { globals: config.languageOptions?.globals ?? config.globals },
    linterOptions: config.linterOptions,
    processor: config.processor && String(config.processor.preprocess ?? config.processor),
    code: Object.fromEntries(
      Object.keys(config.rules ?? {}).map((rule) => [rule, digest(config, rule)]),
    ),
  });
}

const described = new Map<object, string>();
const files = new Map<string, string[]>();
for (const file of JSON.parse(fs.readFileSync(0, "utf8"))) {
  if (await eslint.isPathIgnored(file)) continue;
  const config = await eslint.calculateConfigForFile(file);
  const text = described.get(config) ?? describe(config);
  described.set(config, text);
  if (!files.get(text)?.push(file)) files.set(text, [file]);
}
// A config may print too, so the answer goes to a file.
fs.writeFileSync(
  process.argv[2],
  `[${[...files].map(([text, names]) => `{"config":${text},"files":${JSON.stringify(names)}}`)}]`,
);
process.exit(0);
