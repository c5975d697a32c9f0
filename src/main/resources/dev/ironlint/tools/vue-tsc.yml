about: Checks TypeScript's types, in Vue's components too
install: npm
worker: tsc
kind: project
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue}", "tsconfig*.json"]
manifests: package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock
configs: [tsconfig.json]
config_reader: true
evidence: ["package.json#vue-tsc"]
replaces: [tsc]
defer: TS2304 TS2552 TS6133 TS6138 TS6192 TS6196 TS6198
---
needs: [npm:vue-tsc@3.4.5, npm:vue@3.5.49, npm:typescript@5.9.3]
project:
  package.json: '{"devDependencies": {"vue-tsc": "*"}}'
  tsconfig.json: >
    {"compilerOptions": {"module": "esnext", "moduleResolution": "bundler", "lib": ["esnext"],
    "skipLibCheck": true, "types": []}}
  src/main.ts: "export { default } from './A.vue';\n"
file: src/A.vue
named_file: true
clean: "<script setup lang=\"ts\">const a: number = 1;</script>\n"
faulty: "<script setup lang=\"ts\">const a: number = '';</script>\n"
finding: 1 TS2322
comment: "<!-- note -->\n"
previous:
  needs: [npm:vue-tsc@2.2.12, npm:vue@3.5.49, npm:typescript@5.9.3]
