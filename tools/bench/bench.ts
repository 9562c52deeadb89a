import { join } from 'node:path';
import { freshDatabase } from '../../tests/support/mongodb.ts';
import { Meter, type Metered } from './measure/meter.ts';
import { type Median, type Readings, Sheet } from './measure/sheet.ts';
import type { Target } from './measure/target.ts';
import type { Options } from './options.ts';
import type { BenchDatabase } from './servers/database.ts';
import { type Deployment, TALLYROOM } from './servers/deployment.ts';

/** A small trial is also a short one, down to this share of the time. */
const SHORTEST = 0.1;

export interface Scenario {
  summary: string;
  /** Whether it can run against an operator's deployment, where there is no baseline and no probe. */
  remote: boolean;
  /** `all` leaves it out. */
  partOfAnother?: boolean;
  run(bench: Bench): Promise<void>;
  targets(median: Median): Target[];
}

/** What one scenario works with. */
export class Bench {
  readonly sheet = new Sheet();
  readonly options: Options;
  readonly #name: string;
  readonly #database: BenchDatabase | undefined;
  readonly #cleanUps: Array<() => unknown> = [];
  #profiles = 0;
  #warmingUp = false;

  constructor(name: string, options: Options, database: BenchDatabase | undefined) {
    this.#name = name;
    this.options = options;
    this.#database = database;
  }

  get database(): BenchDatabase {
    if (!this.#database) throw new Error('With --url there is no database.');
    return this.#database;
  }

  /** A full-scale count, at this run's scale. */
  count(full: number): number {
    return Math.max(2, Math.round(full * this.options.scale));
  }

  /** A full-scale duration, at this run's scale. */
  ms(full: number): number {
    return full * Math.min(1, Math.max(SHORTEST, this.options.scale));
  }

  /** Warms up, by default with a whole run, and then measures each run. */
  async repeat(run: () => Promise<unknown>, warmUp = run): Promise<void> {
    console.error(`${this.#name}: warming up`);
    this.#warmingUp = true;
    await warmUp();
    this.#warmingUp = false;
    for (let number = 1; number <= this.options.runs; number++) {
      console.error(`${this.#name}: run ${number} of ${this.options.runs}`);
      await run();
    }
  }

  record(subject: string, readings: Readings): void {
    if (!this.#warmingUp) this.sheet.record(subject, readings);
  }

  /** `phase` names the CPU profiles. */
  meter(deployment: Deployment | undefined, phase: string, loads: Metered['loads'] = []): Meter {
    const folder = deployment?.name === TALLYROOM && !this.#warmingUp && this.options.profile;
    const file = (): string => `${this.#name} ${phase} ${++this.#profiles}.cpuprofile`.replace(/,? /g, '-');
    return new Meter({
      servers: deployment?.processes ?? [],
      loads,
      mongodPid: this.#database?.pid,
      nextProfile: folder ? () => join(folder, file()) : undefined,
    });
  }

  freshDatabase(): string {
    const { uri, drop } = freshDatabase(this.database.uri);
    this.defer(drop);
    return uri;
  }

  /** Runs when the scenario ends, however it ends: the last one given goes first. */
  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  /** Returns what went wrong, having tried everything. */
  async cleanUp(): Promise<Error[]> {
    const errors: Error[] = [];
    while (this.#cleanUps.length > 0) {
      try {
        await this.#cleanUps.pop()?.();
      } catch (error) {
        errors.push(error as Error);
      }
    }
    return errors;
  }
}
