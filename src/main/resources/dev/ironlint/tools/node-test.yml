about: Runs the tests that `node --test` finds
program: node
package: Node.js
kind: tests
files: ["*.{js,mjs,cjs,ts,mts,cts}"]
manifests: package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock
runs_at: [package.json]
evidence: [{package.json: '\bnode --test\s*["&]'}]
args: --test --test-reporter=junit --test-reporter-destination={report}
output: junit
---
project: {package.json: '{"scripts": {"test": "node --test"}}'}
file: a.test.js
named_file: true
clean: "require('node:test')('sum', () => {});\n"
faulty: "require('node:test')('sum', () => { throw new Error('wrong'); });\n"
finding: sum
comment: "// note\n"
invalid: "const a = (;\n"
