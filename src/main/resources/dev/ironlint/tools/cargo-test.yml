about: Runs Rust's tests
program: cargo
package: Rust
env: [RUSTUP_HOME, RUSTUP_TOOLCHAIN, CARGO_HOME, CARGO_TARGET_DIR, RUSTFLAGS]
kind: tests
files: ["*.rs", Cargo.toml, Cargo.lock]
runs_at: [Cargo.toml]
workspace: ["Cargo.toml#workspace"]
needs_config: true
evidence: [Cargo.toml]
args: test --workspace --no-fail-fast
copy_env: {CARGO_TARGET_DIR: "{cache}/target"}
# A documentation test has its line in its name. A test program that crashes names no test.
output:
  - regex: '^---- (?<rule>.+?)(?: \(line \d+\))? stdout ----\n+(?<message>(?:(?!---- ).+\n){0,12}+)'
  - regex: "^ *process didn't exit successfully: .*(?<message>signal: .+)\\)"
---
project:
  Cargo.toml: "[package]\nname = \"a\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
  .gitignore: "Cargo.lock\n"
file: src/lib.rs
named_file: true
clean: "#[test]\nfn sum() { assert_eq!(1, 1); }\n"
faulty: "#[test]\nfn sum() { assert_eq!(1, 2); }\n"
finding: sum
comment: "// note\n"
invalid: "pub fn a() -> u8 { b() }\n"
