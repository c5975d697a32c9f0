; What only the TypeScript grammars have.

(type_arguments) @types
