import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { read } from './pages.ts';

const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true }).map((path) => `docs/${path.replaceAll('\\', '/')}`);
const PAGES = [...readdirSync(ROOT), ...inDocs].filter((path) => path.endsWith('.md'));

const exists = (path: string) => existsSync(join(ROOT, path));
const proseOf = (page: string) => read(page).replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub makes them from the headings. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page: string) {
  const links = proseOf(page).match(/(?<=\]\()[^)]+|(?<=<img src=")[^"]+/g) ?? [];
  return links
    .filter((link) => !/^https?:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { page, link, anchor, target: path ? posix.join(posix.dirname(page), path) : page };
    });
}

/** Each match of the pattern on any page that is not right, with its page. */
function wrongMatches(pattern: RegExp, isRight: (match: string) => boolean): string[] {
  const matches = PAGES.flatMap((page) => (read(page).match(pattern) ?? []).map((match) => [page, match]));
  expect(matches).not.toEqual([]);
  return matches.filter(([, match]) => !isRight(match)).map((found) => found.join(': '));
}

it('links only to files and headings that exist', () => {
  const broken = PAGES.flatMap(linksOf).filter(
    ({ target, anchor }) => !exists(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ page, link }) => `${page}: ${link}`)).toEqual([]);
});

it("leads from the README to each reader's index, and from those to every page", () => {
  const targetsOf = (page: string) => linksOf(page).map(({ target }) => target);
  const indexes = targetsOf('README.md').filter((page) => page.endsWith('/README.md'));
  const reached = ['README.md', ...indexes, ...indexes.flatMap(targetsOf)];
  expect(PAGES.filter((page) => !reached.includes(page))).toEqual([]);
});

it('names only source paths that exist', () => {
  const paths = /(?<=[`\s])(\.ci|client-sdk|deploy|docs|model|scripts|server|tests|tools|web)\/[\w./-]*[\w/]/g;
  // NAME stands for a new kind, so `scale` is tried in its place.
  expect(wrongMatches(paths, (path) => exists(path.replace('NAME', 'scale')))).toEqual([]);
});

it('names only npm scripts that exist', () => {
  const { scripts } = JSON.parse(read('package.json'));
  expect(wrongMatches(/(?<=npm run (-[\w-]+ )?)\w[\w:]*/g, (name) => name in scripts)).toEqual([]);
});
