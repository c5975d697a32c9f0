about: Checks TypeScript's types
install: npm
worker: tsc
package: typescript
kind: project
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}", "tsconfig*.json"]
manifests: package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock
configs: [tsconfig.json]
config_reader: true
defer: TS2304 TS2552 TS6133 TS6138 TS6192 TS6196 TS6198
script:
  starts: tsc|vue-tsc|tsgo
  types: ts mts cts tsx vue
  strict: --build --strict.* --noImplicit.* --noUnused.* --noUnchecked.* --checkJs
  lax: --noCheck --skipLibCheck --ignoreConfig
  others: >
    --outDir= --declarationDir= --tsBuildInfoFile= --target= --module= --moduleResolution= --lib=
    --jsx= --types= --rootDir=
  spellings: {-p: --project, -b: --build, -w: --watch}
---
project:
  tsconfig.json: '{"exclude": ["gen"], "compilerOptions": {"incremental": true}}'
file: src/a.ts
ignored: gen
clean: "export const a = 1;\n"
faulty: "export const a: number = '';\n"
finding: 1 TS2322
comment: "// note\n"
invalid: "export const a = (;\n"
invalid_rule: TS1109
broken:
  tsconfig.json: '{"compilerOptions": {"nope": 1}}'
previous:
  needs: [npm:typescript@5.9.3]
  project: {tsconfig.json: '{"exclude": ["gen"], "compilerOptions": {"types": []}}'}
