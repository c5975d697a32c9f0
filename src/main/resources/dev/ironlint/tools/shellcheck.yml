about: Lints shell scripts
package: ShellCheck
files: ["*.{sh,bash}"]
configs: [.shellcheckrc, shellcheckrc]
config_reader: true
# It gets real names, which give it the dialect and the nearest rc file. It always follows `source`,
# or findings would depend on which files were given together.
args: --format=json1 --external-sources --source-path=SCRIPTDIR
output: {json: comments, file: file, line: line, column: column, rule: "SC{code}", message: message}
error_codes: [2, 3, 4]
syntax_rules: [SC1072, SC1073]
error_rules: [SC1134]
defer: SC2034 SC2154 SC2329
---
project: {.shellcheckrc: "", gen/.shellcheckrc: "disable=SC2086\n"}
file: src/a.bash
ignored: gen
clean: "echo a\n"
faulty: "echo $1\n"
finding: 1 SC2086
comment: "# note\n"
invalid: "if a\n"
broken:
  .shellcheckrc: disable
