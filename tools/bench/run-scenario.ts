import { Bench, type Scenario } from './bench.ts';
import type { Options } from './options.ts';
import type { ScenarioReport } from './report/report.ts';
import { SCENARIOS } from './scenarios/index.ts';
import type { BenchDatabase } from './servers/database.ts';

const SET_UP_LIMIT_MS = 600_000;
const RUN_LIMIT_MS = 120_000;
const ADD_ADDRESSES = 'for n in $(seq 2 21); do sudo ifconfig lo0 alias 127.0.0.$n up; done';

export function explain(error: Error): string {
  const message = error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
  if (message.includes('EMFILE')) return `${message}. Raise the open-file limit (ulimit -n), or lower --scale.`;
  if (message.includes('bind EADDRNOTAVAIL'))
    return `${message}. This machine lacks that loopback address, as macOS does. To add those of a full run: ${ADD_ADDRESSES}`;
  if (/EADDRNOTAVAIL|bind EADDRINUSE/.test(message))
    return `${message}. This machine is out of ephemeral ports: lower --scale.`;
  return message;
}

/** A scenario that fails, as when its audit disagrees, gives its error and no figures. */
export async function runScenario(
  name: string,
  options: Options,
  database: BenchDatabase | undefined,
  stopping: AbortController,
): Promise<ScenarioReport> {
  const scenario = SCENARIOS[name] as Scenario;
  const bench = new Bench(name, options, database);
  const startedAt = performance.now();
  const limitMs = SET_UP_LIMIT_MS + RUN_LIMIT_MS * options.runs;
  const limit = setTimeout(() => stopping.abort(new Error(`Not finished after ${limitMs / 1000} s.`)), limitMs);
  const stopped = new Promise((_, reject) => {
    stopping.signal.onabort = () => reject(stopping.signal.reason);
  });

  const errors: Error[] = [];
  await Promise.race([scenario.run(bench), stopped]).catch((error) => errors.push(error));
  clearTimeout(limit);
  errors.push(...(await bench.cleanUp()));

  const about = { name, summary: scenario.summary, seconds: (performance.now() - startedAt) / 1000 };
  if (errors.length > 0) {
    const error = [...new Set(errors.map(explain))].join('\n');
    console.error(`${name} failed: ${error}`);
    return { ...about, error, figures: [], targets: [] };
  }
  const targets = scenario.targets(bench.sheet.median).filter((target) => !options.remote || target.met !== null);
  return { ...about, error: null, figures: bench.sheet.figures, targets };
}
