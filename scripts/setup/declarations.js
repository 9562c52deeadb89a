import { dirname, join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './paths.js';
import { SetupError } from './run.js';

/**
 * Writes the type declarations of the entry files, and of all that those declarations import. They keep their paths,
 * under `outDir`.
 * @param {string[]} entries Paths in the project.
 * @param {string} outDir
 */
export function writeDeclarations(entries, outDir) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const files = new Set(entries.map((entry) => join(ROOT, entry)));
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, rootDir: ROOT, outDir };
  // With `paths`, declarations would import `tallyroom-client`, which the main package does not install.
  const program = ts.createProgram([...files], { ...options, ...emit, paths: {} });
  // The loop also visits the files that it adds.
  for (const file of files) {
    const { diagnostics } = program.emit(program.getSourceFile(file), (path, text) => {
      ts.sys.writeFile(path, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith('.')) files.add(join(dirname(file), fileName));
      }
    });
    if (diagnostics.length > 0) throw new SetupError(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  }
}
