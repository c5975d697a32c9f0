about: Runs JavaScript's and TypeScript's tests
install: npm
kind: tests
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,snap}"]
manifests: package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock
configs:
  [jest.config.js, jest.config.ts, jest.config.mjs, jest.config.cjs, jest.config.json,
   "package.json#jest"]
config_reader: true
needs_config: true
# With --ci it writes no snapshot.
args: >
  --json --outputFile={report} --ci --passWithNoTests --bail=0 --coverage=false --watchman=false
# The second form is a file that could not be loaded.
output:
  - {json: testResults.assertionResults, where: {status: failed}, file: name, rule: fullName,
     message: failureMessages}
  - {json: testResults, where: {status: failed, assertionResults.status: ""}, file: name,
     message: message}
---
needs: [npm:jest@30.5.2]
project: {package.json: '{"jest": {}}'}
file: src/a.test.js
named_file: true
clean: "test('sum', () => expect(1).toBe(1));\n"
faulty: "test('sum', () => expect(1).toBe(2));\n"
finding: src/a.test.js:0 sum
comment: "// note\n"
invalid: "const a = (;\n"
previous:
  needs: [npm:jest@29.7.0]
