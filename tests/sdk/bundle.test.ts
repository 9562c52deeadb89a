import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

async function bundle(names) {
  const resolveDir = fileURLToPath(new URL('../../client-sdk/src', import.meta.url));
  const stdin = { contents: `export ${names} from './index.ts'`, resolveDir };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
  return outputFiles[0].text;
}

it('is at most 25 KB gzipped, with socket.io-client', async () => {
  const whole = await bundle('*');
  expect(whole).toContain('EIO');
  expect(gzipSync(whole).length).toBeLessThanOrEqual(25_000);
});

it('leaves the HTTP clients out of a page that only votes', async () => {
  expect(await bundle('*')).toContain('Bearer');
  expect(await bundle('{ joinRoom, ballotOf, resultsOf }')).not.toContain('Bearer');
});
