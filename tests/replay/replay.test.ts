import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { useApp } from '../support/app.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { createTempFolder } from '../support/temp-folder.ts';

const BALLOTS = join(ROOT, '..', 'shared', 'ballots');
const server = useApp();
const folder = createTempFolder();
afterAll(folder.remove);

async function npmReplay(...args: string[]) {
  const command = ['run', '--silent', '--prefix', ROOT, 'replay', '--', ...args];
  return (await promisify(execFile)('npm', command, { cwd: folder.path })).stdout;
}

it("prints a running server's results for a file named relative to the caller", async () => {
  await writeFile(join(folder.path, 'trees.soi'), '3\n1,Ash\n2,Birch\n3,Cedar\n9,9,3\n4,1\n3,2,3\n2,3,2\n');
  const printed = await npmReplay('trees.soi', '--url', server.url, '--admin-key', ADMIN_KEY);
  expect(printed).toContain('9 ballots, 0 empty, 9 voters. The audit passed.');
  expect(printed).toMatch(/Ash +4 +8\nBirch +3 +8\nCedar +2 +7/);
  expect(printed).toMatch(/Condorcet winner: Birch.*Runoff winner: Birch/s);
});

it('fails on a bad file, and names its line', async () => {
  await writeFile(join(folder.path, 'bad.soi'), '2\n1,Ash\n2,Birch\n1,1,1\n1,3\n');
  await expect(npmReplay('bad.soi')).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('line 5') });
});

// Figures for PrefLib's data (Mattei and Walsh, 2013), which is not part of this project. See docs/contributor/replay.md.
describe.skipIf(!existsSync(BALLOTS))('real elections', () => {
  const replayed = async (name: string) => JSON.parse(await npmReplay(join(BALLOTS, name), '--json'));

  it("finds three winners in Burlington 2009 (00005-00000002, Jeffrey O'Neill)", { timeout: 600_000 }, async () => {
    const report = await replayed('burlington-2009.toi');
    const [kiss, montroll, , , wright] = report.candidates;
    const { pairwise, runoff } = report;
    expect(report).toMatchObject({ ballots: 8980, empty: 4, voters: 8976, audited: true, condorcet: montroll });
    expect(Object.values(report.firstChoices)).toEqual([2585, 2063, 35, 1306, 2951, 36]);
    expect(Object.values(report.borda)).toEqual([23394, 26150, 6801, 21993, 23027, 649]);
    expect([pairwise[montroll][kiss], pairwise[kiss][montroll]]).toEqual([4064, 3476]);
    expect([pairwise[montroll][wright], pairwise[wright][montroll]]).toEqual([4597, 3664]);
    expect(runoff.rounds.slice(-2).map((round) => round.counts)).toEqual([
      { [kiss]: 2981, [montroll]: 2554, [wright]: 3294 },
      { [kiss]: 4313, [wright]: 4060 },
    ]);
    expect(runoff.winner).toBe(kiss);
  });

  it('counts the approvals of Gy-les-Nonains 2002 (00026-00000001, Laslier and Van der Straeten)', async () => {
    const report = await replayed('france-2002-gy-les-nonains.cat');
    expect(report).toMatchObject({ ballots: 365, empty: 13, voters: 352, audited: true });
    expect(Object.values(report.approvals)).toEqual([62, 36, 26, 85, 139, 119, 33, 74, 67, 87, 21, 37, 67, 77, 64, 62]);
  });
});
