about: Formats shell scripts
kind: formatter
files: ["*.{sh,bash}"]
evidence: [{.editorconfig: '^(shell_variant|binary_next_line|switch_case_indent|space_redirects)\b'}]
args: --list
stdin: --filename {file}
syntax_error: ':(?<line>\d+):(?<column>\d+): (?<message>.+)'
fix: --write
---
needs: [conda:go-shfmt=3.13.1]
project: {.editorconfig: "[*]\nswitch_case_indent = true\n"}
file: src/a.sh
clean: "echo a\n"
faulty: "echo  a\n"
finding: 1 format
comment: "# note\n"
invalid: "if a\n"
