import { arch, availableParallelism, cpus, loadavg, platform, totalmem } from 'node:os';
import type { Figure } from '../measure/sheet.ts';
import type { Target } from '../measure/target.ts';
import type { DatabaseFacts } from '../servers/database.ts';

export interface Machine {
  cpu: string;
  cores: number;
  memoryGiB: number;
  system: string;
  node: string;
  /** Over the minute before the start: anything near 1 or above means that the machine was not quiet. */
  loadAverage: number;
}

export interface ScenarioReport {
  name: string;
  summary: string;
  seconds: number;
  error: string | null;
  figures: Figure[];
  targets: Target[];
}

/** What `--json` prints. */
export interface Report {
  startedAt: string;
  machine: Machine;
  mongodb: DatabaseFacts | null;
  url: string | null;
  runs: number;
  scale: number;
  profiled: boolean;
  scenarios: ScenarioReport[];
}

export function describeMachine(): Machine {
  return {
    cpu: cpus()[0]?.model ?? 'unknown CPU',
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    system: `${platform()} ${arch()}`,
    node: process.versions.node,
    loadAverage: loadavg()[0] ?? 0,
  };
}
