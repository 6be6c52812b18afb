// @ts-check
// Transpiles TypeScript modules one at a time, with source maps, as a bundler's loader does.

import ts from "typescript";
import { repeat } from "./digest.js";
import { sourceModule } from "./program.js";

repeat(30, (index) => {
  const compilerOptions = { target: ts.ScriptTarget.ES2016, module: ts.ModuleKind.CommonJS, sourceMap: true };
  const result = ts.transpileModule(sourceModule(index, "ts"), { fileName: `m${index}.ts`, compilerOptions });
  return result.outputText + result.sourceMapText;
});
