about: Lints Rust
program: cargo
package: it with `rustup component add clippy`
env: [RUSTUP_HOME, RUSTUP_TOOLCHAIN, CARGO_HOME, CARGO_TARGET_DIR, RUSTFLAGS]
kind: project
files: ["*.rs", Cargo.toml, Cargo.lock]
configs: [.clippy.toml, clippy.toml]
config_reader: true
runs_at: [Cargo.toml]
workspace: ["Cargo.toml#workspace"]
needs_config: true
evidence: [Cargo.toml]
# A denied lint would keep the crates that depend on this one from being linted.
args: clippy -q --workspace --all-targets --message-format=json -- --cap-lints warn
# Benchmarks often need a nightly compiler.
fallback:
  when: '"E0554"'
  args: clippy -q --workspace --tests --examples --message-format=json -- --cap-lints warn
copy_env: {CARGO_TARGET_DIR: "{cache}/target"}
output:
  json: message.spans
  where: {is_primary: "true"}
  file: file_name
  line: line_start
  column: column_start
  rule: code.code
  message: message
always_fails: true
syntax_rules: ['E\d+', ""]
defer: unused_* dead_code
---
project:
  Cargo.toml: "[package]\nname = \"a\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
  .gitignore: "Cargo.lock\n"
file: src/lib.rs
named_file: true
clean: "pub fn a() -> u8 { 1 }\n"
faulty: "pub fn a() -> u8 { return 1; }\n"
finding: 1 clippy::needless_return
comment: "// note\n"
invalid: "pub fn a() -> u8 { b() }\n"
