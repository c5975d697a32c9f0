about: oxlint as the oxlint-guard policy runs it
built_in: true
program: oxlint
install: npm
configs:
  [oxlint.config.ts, oxlint.config.mts, oxlint.config.js, oxlint.config.mjs, oxlint.config.cjs,
   .oxlintrc.json, .oxlintrc.jsonc, oxlint.json]
config_reader: true
needs_config: true
args: --type-aware --type-check
