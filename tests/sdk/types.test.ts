import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import tsconfig from '../../tsconfig.json' with { type: 'json' };

const root = join(import.meta.dirname, '../..');
const { options } = ts.convertCompilerOptionsFromJson({ ...tsconfig.compilerOptions, types: [] }, root);
const program = ts.createProgram([join(root, 'tests/sdk/typed-usage.ts')], options);

it('types answers and results by the kind of poll', () => {
  const errors = ts.getPreEmitDiagnostics(program);
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});

it('has a doc comment on every exported name', () => {
  const checker = program.getTypeChecker();
  const index = checker.getSymbolAtLocation(program.getSourceFile(join(root, 'client-sdk/src/index.ts')));
  const names = checker
    .getExportsOfModule(index)
    .map((name) => (name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name));
  expect(names.map(({ name }) => name)).toContain('joinRoom');
  expect(names.filter((name) => name.getDocumentationComment(checker).length === 0).map(({ name }) => name)).toEqual(
    [],
  );
});
