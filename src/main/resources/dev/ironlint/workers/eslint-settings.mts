// Prints what `eslint --print-config` would for each file named on stdin, each distinct answer once.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const library: typeof import("eslint") = createRequire(path.resolve("package.json"))("eslint");
const eslint = new (library.loadESLint ? await library.loadESLint() : library.ESLint)();

/** The code behind a plugin's rule, so that a rule is not taken for kept by its name alone. */
function digest(config: any, rule: string) {
  const plugin = Object.keys(config.plugins ?? {}).find((name) => rule.startsWith(`${name}/`));
  const code = plugin && config.plugins[plugin].rules?.[rule.slice(plugin.length + 1)];
  if (!code) return undefined;
  return createHash("sha256")
    .update(String(code.create ?? code))
    .digest("hex");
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
