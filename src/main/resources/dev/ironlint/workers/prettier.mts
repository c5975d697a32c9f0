// Answers as `prettier --ignore-unknown --stdin-filepath FILE` does, for Prettier 2 and 3.
import { relative } from "node:path";
import { view } from "./files.mjs";
import { home, require, serve } from "./serve.mjs";
import type { Answer, Question } from "./protocol.mjs";

view.real = true;
const prettier: typeof import("prettier") = require(home);
const ignorePath = prettier.version.startsWith("2.")
  ? ".prettierignore"
  : [".gitignore", ".prettierignore"];

async function format({ file, text }: Question): Promise<Answer> {
  const info = await prettier.getFileInfo(file, {
    ignorePath,
    withNodeModules: true,
    resolveConfig: false,
  });
  if (info.ignored) return { status: 0, stdout: text, stderr: "" };
  const options = await prettier.resolveConfig(file, { editorconfig: true });
  try {
    const stdout = await prettier.format(text, { ...options, filepath: file });
    return { status: 0, stdout, stderr: "" };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (/^No parser could be inferred/.test(error.message))
      return { status: 0, stdout: "", stderr: "" };
    if (!("loc" in error)) throw error;
    return { status: 2, stdout: "", stderr: `[error] ${relative(".", file)}: ${error}\n` };
  }
}

await serve(({ questions }) => Promise.all(questions.map(format)));
