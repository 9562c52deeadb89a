import { readFile } from 'node:fs/promises';
import type { ProbedProcess, Usage } from '../servers/probed-process.ts';
import type { Readings } from './sheet.ts';

export const MB = 1024 * 1024;
/** The unit of /proc/PID/stat on every Linux that runs MongoDB. */
const TICK_MS = 10;

type Use = Pick<Usage, 'cpuMs' | 'rss'>;

export interface Metered {
  servers: ProbedProcess[];
  /** Processes that make load, besides this one. */
  loads: Array<{ cpuMs(): Promise<number> }>;
  /** Linux only. */
  mongodPid: number | undefined;
  /** Where the next CPU profile goes, if any is wanted. */
  nextProfile: (() => string) | undefined;
}

async function useOf(pid: number): Promise<Use> {
  const [stat, status] = await Promise.all([
    readFile(`/proc/${pid}/stat`, 'utf8'),
    readFile(`/proc/${pid}/status`, 'utf8'),
  ]);
  const [user, system] = (stat.split(') ')[1] ?? '').split(' ').slice(11, 13);
  return { cpuMs: (Number(user) + Number(system)) * TICK_MS, rss: Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) * 1024 };
}

/** Adds up what the servers, mongod and the load generator use during timed work, and not in between. */
export class Meter {
  readonly #metered: Metered;
  readonly #used = new Map<string, Use>();
  #ms = 0;

  constructor(metered: Metered) {
    this.#metered = metered;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const { servers, nextProfile } = this.#metered;
    if (nextProfile) await Promise.all(servers.map((server) => server.startProfile()));
    const before = await this.#read();
    const startedAt = performance.now();
    const result = await work();
    const after = await this.#read();
    this.#ms += performance.now() - startedAt;
    for (const [who, { cpuMs, rss }] of after) {
      const sum = this.#used.get(who) ?? { cpuMs: 0, rss: 0 };
      this.#used.set(who, { cpuMs: sum.cpuMs + cpuMs - (before.get(who)?.cpuMs ?? 0), rss: Math.max(sum.rss, rss) });
    }
    if (nextProfile) await Promise.all(servers.map((server) => server.saveProfile(nextProfile())));
    return result;
  }

  /** `each` is how many votes or joins the work held. */
  readings(each: number): Readings {
    const readings: Readings = {};
    for (const [who, { cpuMs, rss }] of this.#used) {
      readings[`${who} CPU`] = [(100 * cpuMs) / this.#ms, '% of a core'];
      if (who === 'server') readings['server CPU for each vote or join'] = [(1000 * cpuMs) / each, 'µs'];
      if (who !== 'load') readings[`${who} memory`] = [rss / MB, 'MB'];
    }
    return readings;
  }

  async #read(): Promise<Map<string, Use>> {
    const { servers, loads, mongodPid } = this.#metered;
    const uses = new Map<string, Use>();
    const usages = await Promise.all(servers.map((server) => server.usage()));
    const total = (field: keyof Use): number => usages.reduce((sum, usage) => sum + usage[field], 0);
    if (usages.length > 0) uses.set('server', { cpuMs: total('cpuMs'), rss: total('rss') });
    if (mongodPid) uses.set('mongod', await useOf(mongodPid));
    const { user, system } = process.cpuUsage();
    const others = await Promise.all(loads.map((load) => load.cpuMs()));
    return uses.set('load', { cpuMs: others.reduce((sum, ms) => sum + ms, (user + system) / 1000), rss: 0 });
  }
}
