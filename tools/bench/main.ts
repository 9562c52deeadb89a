import { mkdirSync } from 'node:fs';
import { ensureBuilt } from '../../scripts/setup/build-state.js';
import { helpText, type Options, readOptions } from './options.ts';
import { describeMachine, type Report } from './report/report.ts';
import { reportText } from './report/text.ts';
import { runScenario } from './run-scenario.ts';
import { SCENARIOS } from './scenarios/index.ts';
import { startDatabase } from './servers/database.ts';

const USAGE_ERROR = 2;

async function measure(options: Options): Promise<Report> {
  const { runs, scale, remote, profile } = options;
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort(new Error('Interrupted.')));
  if (profile) mkdirSync(profile, { recursive: true });
  if (!remote) await ensureBuilt();

  const database = remote ? undefined : await startDatabase();
  const report: Report = {
    startedAt: new Date().toISOString(),
    machine: describeMachine(),
    mongodb: database ? { version: database.version, execution: database.execution } : null,
    url: remote?.url ?? null,
    runs,
    scale,
    profiled: Boolean(profile),
    scenarios: [],
  };
  try {
    for (const name of options.scenarios) {
      if (stopping.signal.aborted) break;
      report.scenarios.push(await runScenario(name, options, database, stopping));
    }
  } finally {
    await database?.stop();
  }
  return report;
}

async function main(): Promise<[output: string, exitCode: number]> {
  let options: Options;
  try {
    options = readOptions(process.argv.slice(2), process.env, SCENARIOS);
  } catch (error) {
    console.error(`${(error as Error).message}\nSee npm run bench -- --help.`);
    return ['', USAGE_ERROR];
  }
  if (options.help) return [`${helpText(SCENARIOS)}\n`, 0];
  const report = await measure(options);
  const failed = report.scenarios.filter(({ error }) => error === null).length < options.scenarios.length;
  return [`${options.json ? JSON.stringify(report, null, 2) : reportText(report)}\n`, Number(failed)];
}

const [output, exitCode] = await main();
// Exits outright: a scenario that was cut short may still be waiting for something.
process.stdout.write(output, () => process.exit(exitCode));
