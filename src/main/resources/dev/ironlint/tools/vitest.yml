about: Runs JavaScript's and TypeScript's tests
install: npm
kind: tests
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,snap}"]
manifests: package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock
configs:
  [vitest.config.ts, vitest.config.mts, vitest.config.js, vitest.config.mjs, vitest.config.cts,
   vitest.config.cjs]
config_reader: true
runs_at: [vitest.config.ts, vitest.config.mts, vitest.config.js, vitest.config.mjs, "package.json#vitest"]
evidence: ["package.json#vitest"]
needs_config: true
args: >
  run --reporter=json --outputFile={report} --passWithNoTests --bail=0 --no-cache
  --coverage.enabled=false
# The second form is a file that could not be loaded.
output:
  - {json: testResults.assertionResults, where: {status: failed}, file: name, rule: fullName,
     message: failureMessages}
  - {json: testResults, where: {status: failed, message: "(?s).+"}, file: name, message: message}
---
needs: [npm:vitest@5.1.2]
project: {package.json: '{"type": "module", "devDependencies": {"vitest": "*"}}'}
file: src/a.test.js
named_file: true
clean: "import {test, expect} from 'vitest';\ntest('sum', () => expect(1).toBe(1));\n"
faulty: "import {test, expect} from 'vitest';\ntest('sum', () => expect(1).toBe(2));\n"
finding: src/a.test.js:0 sum
comment: "// note\n"
invalid: "export const a = (;\n"
previous:
  needs: [npm:vitest@3.2.4]
