about: What the oxlint-guard policy runs on a script with a deno shebang
built_in: true
package: Deno
env: [DENO_DIR]
