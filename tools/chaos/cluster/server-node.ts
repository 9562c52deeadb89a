import { CLI } from '../../../scripts/setup/paths.js';
import { describeExit, type Exit } from '../../../server/main/embedded/child.ts';
import { LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { type ServerEnv, serverEnv, untilListening } from '../../../tests/support/server-process.ts';
import { startWatched, type WatchedProcess } from '../../../tests/support/watched-process.ts';
import { ask } from '../../bench/servers/ask.ts';
import type { DatabaseLink } from './database-link.ts';

const WITH_PROBE = ['--expose-gc', '--import', new URL('../../bench/servers/probe.js', import.meta.url).href];

/** One of the server processes, through all its restarts. */
export class ServerNode {
  readonly name: string;
  readonly port: number;
  readonly link: DatabaseLink;
  /** Each end that the suite did not ask for. */
  readonly crashes: string[] = [];
  /** False while a fault keeps it from serving. */
  well = false;
  /** What it has printed in all its lives, since this was last emptied. */
  output = '';
  readonly #env: ServerEnv;
  #life: WatchedProcess | undefined;
  #ending: WatchedProcess | undefined;

  constructor(name: string, port: number, link: DatabaseLink, env: ServerEnv) {
    this.name = name;
    this.port = port;
    this.link = link;
    this.#env = { ...env, PORT: String(port) };
  }

  get url(): string {
    return `http://${LOOPBACK}:${this.port}`;
  }

  /** Returns a function that gives what it has printed since this call. */
  follow(): () => string {
    const from = this.output.length;
    return () => this.output.slice(from);
  }

  async start(): Promise<void> {
    const life = await startWatched(process.execPath, [...WITH_PROBE, CLI], {
      env: serverEnv(this.#env),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.#life = life;
    for (const stream of [life.process.stdout, life.process.stderr]) {
      stream?.on('data', (text) => {
        this.output += text;
      });
    }
    void life.exited.then((exit) => {
      if (this.#ending !== life)
        this.crashes.push(`${this.name} ended (${describeExit(exit)}): ${life.output().slice(-1500)}`);
    });
    await untilListening(life);
    this.well = true;
  }

  async end(how: 'kill' | 'stop'): Promise<Exit | undefined> {
    this.well = false;
    this.#ending = this.#life;
    return this.#ending?.[how]();
  }

  /** Thaws it, or starts it if it has ended. */
  async revive(): Promise<void> {
    if (this.#life?.process.kill('SIGCONT')) this.well = true;
    else await this.start();
  }

  /** Bytes of JavaScript objects and their buffers, after a full garbage collection. */
  async heap(): Promise<number> {
    return (await ask<{ heap: number }>(this.#life as WatchedProcess, 'collect')).heap;
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.well = signal === 'SIGCONT';
    this.#life?.process.kill(signal);
  }
}
