// @ts-check
// Type-checks a strict program held in memory, some of whose modules have a mistake, and emits its declarations.

import ts from "typescript";
import es5 from "typescript-lib/es5";
import core from "typescript-lib/es2015.core";
import collection from "typescript-lib/es2015.collection";
import iterable from "typescript-lib/es2015.iterable";
import promise from "typescript-lib/es2015.promise";
import symbol from "typescript-lib/es2015.symbol";
import wellKnown from "typescript-lib/es2015.symbol.wellknown";
import { Digest } from "./digest.js";
import { sourceModule } from "./program.js";

const MODULES = 30;
const MISTAKE = "export const mistake: string[] = [summarize().count];";

const files = new Map([["/lib.d.ts", [es5, core, collection, iterable, promise, symbol, wellKnown].join("\n")]]);
for (let index = 0; index < MODULES; index++) {
  files.set(`/m${index}.ts`, sourceModule(index, "ts") + (index % 5 === 0 ? MISTAKE : ""));
}

const digest = new Digest();

/** @type {ts.CompilerHost} */
const host = {
  fileExists: (name) => files.has(name),
  readFile: (name) => files.get(name),
  getSourceFile(name, options) {
    const text = files.get(name);
    return text === undefined ? undefined : ts.createSourceFile(name, text, options);
  },
  writeFile: (name, text) => digest.add(name + text),
  getDefaultLibFileName: () => "/lib.d.ts",
  getCurrentDirectory: () => "/",
  getCanonicalFileName: (name) => name,
  useCaseSensitiveFileNames: () => true,
  getNewLine: () => "\n",
};

const options = {
  target: ts.ScriptTarget.ES2020,
  module: ts.ModuleKind.CommonJS,
  strict: true,
  noLib: true,
  declaration: true,
  emitDeclarationOnly: true,
};
const program = ts.createProgram([...files.keys()], options, host);
const diagnostics = ts.getPreEmitDiagnostics(program);
const report = ts.formatDiagnostics(diagnostics, host);
if (diagnostics.length !== MODULES / 5) throw new Error(`expected only the planted mistakes:\n${report}`);
digest.add(report);
program.emit();
digest.print();
