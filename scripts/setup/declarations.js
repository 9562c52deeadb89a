import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './paths.js';
import { SetupError } from './run.js';

/**
 * Writes the type declarations of some source files. Public names are annotated, so their imports need not be read.
 * @param {string} source A folder of the project.
 * @param {string[]} patterns The files in it.
 * @param {string} outDir
 */
export function writeDeclarations(source, patterns, outDir) {
  const rootDir = join(ROOT, source);
  const program = ts.createProgram(ts.sys.readDirectory(rootDir, ['.ts'], [], patterns), {
    rootDir,
    outDir,
    target: ts.ScriptTarget.ES2023,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    noResolve: true,
  });
  const { diagnostics } = program.emit();
  if (diagnostics.length > 0) throw new SetupError(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
