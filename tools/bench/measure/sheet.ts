import { percentile, type Summary, summarize } from './statistics.ts';

export type Unit = 'votes/s' | 'ms' | 'µs' | '% of a core' | 'MB' | 'kB' | '';
/** Readings by name. */
export type Readings = Record<string, [value: number, unit: Unit]>;
/** NaN for what was not measured. */
export type Median = (subject: string, name: string) => number;

export interface Figure extends Summary {
  subject: string;
  name: string;
  unit: Unit;
}

export function latencies(name: string, ms: readonly number[]): Readings {
  return { [`${name} p50`]: [percentile(ms, 50), 'ms'], [`${name} p99`]: [percentile(ms, 99), 'ms'] };
}

/** Gathers a scenario's readings over its runs. */
export class Sheet {
  readonly #figures = new Map<string, Figure>();

  get figures(): Figure[] {
    return [...this.#figures.values()];
  }

  record(subject: string, readings: Readings): void {
    for (const [name, [value, unit]] of Object.entries(readings)) {
      const earlier = this.#figures.get(`${subject}/${name}`)?.runs ?? [];
      this.#figures.set(`${subject}/${name}`, { subject, name, unit, ...summarize([...earlier, value]) });
    }
  }

  readonly median: Median = (subject, name) => this.#figures.get(`${subject}/${name}`)?.median ?? Number.NaN;
}
