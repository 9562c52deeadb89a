// Fails on what the oldest supported browsers lack, by MDN's data: node scripts/lint-browsers.js [FOLDER...]
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { usesInScripts } from './browser-lint/scripts.js';
import { usesInStyles } from './browser-lint/styles.js';
import { lacking } from './browser-lint/support.js';

const EXCUSE = 'Older browsers:';

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['model', 'web', 'client-sdk/src'];
const files = folders.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => resolve(join(folder, file))),
);
const uses = [
  ...usesInScripts(files.filter((file) => /\.tsx?$/.test(file) && !file.endsWith('vite.config.ts'))),
  ...files.filter((file) => file.endsWith('.css')).flatMap(usesInStyles),
];

for (const { file, line, name, feature } of uses) {
  const browsers = lacking(feature);
  if (browsers.length === 0 || readFileSync(file, 'utf8').split('\n')[line - 2]?.includes(EXCUSE)) continue;
  console.error(`${relative('.', file)}:${line}: ${name} is missing in ${browsers.join(', ')}`);
  process.exitCode = 1;
}
if (process.exitCode) {
  console.error(
    `Use something else. If they do well without it, say how on the line above, in a comment "${EXCUSE} …".`,
  );
}
