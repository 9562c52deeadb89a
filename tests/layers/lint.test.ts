import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { createTempFolder } from '../support/temp-folder.ts';

const LAYERS = [['main'], ['api'], ['live', 'files', 'webhooks'], ['rooms'], ['access'], ['storage'], ['runtime']];
const IMPORT = 'lint/style/noRestrictedImports';

type Case = [folder: string, code: string, rule?: string];

const importing = (folder: string, target: string, rule?: string): Case => {
  const path = target.endsWith('.ts') ? posix.relative(folder, target) : target;
  return [folder, `export type { T } from '${path}';`, rule];
};
const levelOf = (name: string) => LAYERS.findIndex((level) => level.includes(name));

const CASES: Case[] = [
  ...LAYERS.flat().flatMap((from) => [
    ...LAYERS.flat()
      .filter((to) => to !== from)
      .map((to) =>
        importing(`server/${from}/a`, `server/${to}/t.ts`, levelOf(to) > levelOf(from) ? undefined : IMPORT),
      ),
    importing(`server/${from}`, 'web/host/t.ts', IMPORT),
    importing(`server/${from}`, 'mongodb', from === 'storage' ? undefined : IMPORT),
  ]),
  importing('server/main/embedded', 'mongodb'),
  importing('model', 'server/runtime/t.ts', IMPORT),
  importing('model', 'web/t.ts', IMPORT),
  importing('web', 'server/rooms/t.ts', IMPORT),
  importing('client-sdk/src', 'model/index.ts'),
  importing('client-sdk/src', 'model/kinds/index.ts', IMPORT),
  importing('client-sdk/src', 'zod', IMPORT),
  ['model', "export { join } from 'node:path';", 'lint/correctness/noNodejsModules'],
  ['server/rooms', "export type { T } from './back.ts';", 'lint/suspicious/noImportCycles'],
  ...["db.collection('polls')", "db.collection<Doc>('polls')", 'use(core.store.polls)', 'polls.findOne({})'].flatMap(
    (code): Case[] => [
      ['server/rooms', code, 'plugin'],
      ['server/storage', code],
    ],
  ),
  ['server/live', 'state.polls.find(isOpen)'],
  ...[
    "use(poll.kind === 'quiz')",
    "use('quiz' !== results?.kind)",
    "use(['quiz', 'choice'].includes(kind))",
    "switch (poll.kind) { case 'quiz': use(); }",
  ].flatMap((code): Case[] => [
    ...['model', 'server/rooms', 'web/host', 'client-sdk/src'].map((folder): Case => [folder, code, 'plugin']),
    ['model/kinds', code],
    ['web/kinds/quiz', code],
  ]),
  ['web/host', "use(poll.kind === results.kind, typeof value === 'number')"],
];

const pathOf = (index: number) => `${CASES[index][0]}/case-${index}.ts`;
const folder = createTempFolder();
afterAll(folder.remove);

beforeAll(() => {
  const write = (path: string, code: string) => {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), code);
  };
  for (const path of ['biome.json', '.gitignore', 'scripts/lint']) {
    cpSync(join(ROOT, path), join(folder.path, path), { recursive: true });
  }
  for (const [index, [, code]] of CASES.entries()) write(pathOf(index), code);
  const cycle = CASES.findIndex(([, code]) => code.includes('./back.ts'));
  write('server/rooms/back.ts', `export type { T } from './case-${cycle}.ts';`);
});

it('fails the lint on each breach of the layers, and on nothing else', () => {
  const biome = join(ROOT, 'node_modules/@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none'];
  const { stdout, status } = spawnSync(process.execPath, args, { cwd: folder.path, encoding: 'utf8' });
  const rulesBroken = (index: number) =>
    [...stdout.matchAll(new RegExp(`^::error title=([^,]+),file=[^,]*case-${index}\\.ts`, 'gm'))].map(
      ([, rule]) => rule,
    );

  expect(CASES.map(([folder, code], index) => [folder, code, ...new Set(rulesBroken(index))])).toEqual(
    CASES.map((each) => each.filter(Boolean)),
  );
  expect(status).toBe(1);
});
