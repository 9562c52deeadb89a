import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { createTempFolder } from '../support/temp-folder.ts';

const SCRIPT = `AbortSignal.timeout(1000);
new Intl.Segmenter();
[2, 1].toSorted();
const { canParse } = URL;
window.requestIdleCallback(() => {});
/(?<=a)b/.test('ab');
// Older browsers: the caller checks first.
document.body.showPopover();
const own = { toSorted() {}, timeout: 1 };
own.toSorted();
export const fine = (reply: Response, _?: Intl.Segmenter) => [reply.json(), [1].at(-1), own.timeout];`;

const STYLES = `a:has(b) { color: red; }
a { color: color-mix(in srgb, red, blue); }
a { height: 100dvh; }
a { height: 100vh; cursor: grab; display: grid; }
@container (width > 1px) {}`;

it('fails the lint on each API and style that a supported browser lacks, and on nothing else', async () => {
  const folder = createTempFolder();
  onTestFinished(folder.remove);
  writeFileSync(join(folder.path, 'page.ts'), SCRIPT);
  writeFileSync(join(folder.path, 'page.css'), STYLES);
  const lint = join(ROOT, 'scripts', 'lint-browsers.js');
  const { code, stderr } = await promisify(execFile)(process.execPath, [lint, '.'], { cwd: folder.path }).catch(
    (error) => error,
  );

  expect(code).toBe(1);
  expect(stderr).toMatch(/AbortSignal.timeout is missing in Safari 15.4/);
  expect(stderr).toMatch(/Intl.Segmenter is missing in Firefox 110\n/);
  expect(stderr.match(/^.*(?= is missing)/gm)).toEqual([
    'page.ts:1: AbortSignal.timeout',
    'page.ts:2: Intl.Segmenter',
    'page.ts:3: Array.toSorted',
    'page.ts:4: URL.canParse',
    'page.ts:5: Window.requestIdleCallback',
    'page.ts:6: A lookbehind',
    'page.css:1: :has',
    'page.css:2: color-mix()',
    'page.css:3: The unit in 100dvh',
    'page.css:5: @container',
  ]);
});
