about: Runs a project's own structural rules
files: ["*.{js,jsx,mjs,cjs,ts,tsx,py,go,rs,java,kt,rb,php,c,h,cc,cpp,cs,swift}"]
configs: [sgconfig.yml, sgconfig.yaml]
needs_config: true
args: scan --json=compact
output:
  {json: "", file: file, line: range.start.line, column: range.start.column, from_zero: true,
   rule: ruleId, message: message, severity: severity}
suppressions:
  markers: [ast-grep-ignore]
  form: "// ast-grep-ignore: RULES"
  separator: ", "
  above: true
  directives:
    - pattern: '\bast-grep-ignore\b(?::\s*+(?<rules>[\w-]++(?:\s*+,\s*+[\w-]++)*+))?'
---
needs: [conda:ast-grep=0.41.0]
project:
  sgconfig.yml: "ruleDirs: [rules]\n"
  rules/a.yml: "{id: no-eval, language: js, severity: error, message: No., rule: {pattern: eval($A)}}\n"
file: src/a.js
clean: "a();\n"
faulty: "eval(a);\n"
finding: 1 no-eval
comment: "// note\n"
broken:
  sgconfig.yml: "ruleDirs: ["
