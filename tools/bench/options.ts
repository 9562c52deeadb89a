import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Scenario } from './bench.ts';

const MAX_RUNS = 15;
const MAX_SCALE = 2.5;

export interface Options {
  scenarios: string[];
  runs: number;
  scale: number;
  json: boolean;
  help: boolean;
  profile: string | undefined;
  remote: { url: string; adminKey: string } | undefined;
}

export function helpText(scenarios: Record<string, Scenario>): string {
  const list = Object.entries(scenarios).map(([name, { summary }]) => `  ${name.padEnd(15)}${summary}`);
  return `Usage: npm run bench -- [all | SCENARIO...] [OPTION...]

${list.join('\n')}

  --runs N       Measured runs after the warm-up (default 3)
  --scale X      Multiplies the numbers of voters, rooms and ballots (default 1)
  --json         Prints the report as JSON
  --url URL      Measures a deployment of your own, whose admin key is in ADMIN_KEY
  --profile DIR  Has the server write a CPU profile of each timed phase`;
}

function readRemote(url: string, adminKey: string | undefined): Options['remote'] {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new Error('--url takes an http:// or https:// address.');
  if (!adminKey) throw new Error("--url needs the deployment's admin key in ADMIN_KEY.");
  return { url: url.replace(/\/+$/, ''), adminKey };
}

export function readOptions(args: string[], env: NodeJS.ProcessEnv, known: Record<string, Scenario>): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      runs: { type: 'string', default: '3' },
      scale: { type: 'string', default: '1' },
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
      url: { type: 'string' },
      profile: { type: 'string' },
    },
  });
  const [runs, scale] = [Number(values.runs), Number(values.scale)];
  if (!Number.isInteger(runs) || runs < 1 || runs > MAX_RUNS) throw new Error(`--runs takes 1 to ${MAX_RUNS}.`);
  if (!(scale > 0 && scale <= MAX_SCALE)) throw new Error(`--scale takes a number above 0, up to ${MAX_SCALE}.`);
  const remote = values.url === undefined ? undefined : readRemote(values.url, env.ADMIN_KEY);
  if (remote && values.profile) throw new Error('--profile cannot reach the server at --url.');

  const possible = Object.keys(known).filter((name) => !remote || known[name]?.remote);
  const all = possible.filter((name) => !known[name]?.partOfAnother);
  const named = positionals.flatMap((name) => (name === 'all' ? all : [name]));
  for (const name of named) {
    if (!Object.hasOwn(known, name)) throw new Error(`There is no scenario "${name}".`);
    if (!possible.includes(name)) throw new Error(`"${name}" needs servers of its own, so it cannot run with --url.`);
  }
  const scenarios = named.length > 0 ? [...new Set(named)] : ['throughput'];
  const profile = values.profile && resolve(values.profile);
  return { scenarios, runs, scale, json: values.json, help: values.help, profile, remote };
}
