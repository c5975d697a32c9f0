about: Formats Rust
package: it with `rustup component add rustfmt`
env: [RUSTUP_HOME, RUSTUP_TOOLCHAIN, CARGO_HOME]
kind: formatter
files: ["*.rs"]
configs: [.rustfmt.toml, rustfmt.toml, Cargo.toml]
config_reader: true
args: --check -l
# `--check` would pass whatever comes on standard input.
stdin: --emit stdout
syntax_error: 'error\S*: (?<message>.+)\R *--> <stdin>:(?<line>\d+):(?<column>\d+)'
fix: --emit files
---
project:
  Cargo.toml: "[package]\nedition = \"2021\"\n"
  gen/rustfmt.toml: "disable_all_formatting = true\n"
file: src/a.rs
ignored: gen
clean: "async fn a() {}\n"
faulty: "fn  a() {}\n"
finding: 1 format
comment: "// note\n"
invalid: "fn a( {\n"
broken:
  rustfmt.toml: "max_width = "
