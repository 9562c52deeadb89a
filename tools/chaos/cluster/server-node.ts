import { describeExit, type Exit } from '../../../server/main/embedded/child.ts';
import { LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { type ServerEnv, spawnServer, untilListening } from '../../../tests/support/server-process.ts';
import type { WatchedProcess } from '../../../tests/support/watched-process.ts';
import type { DatabaseLink } from './database-link.ts';

/** One of the server processes, through all its restarts. */
export class ServerNode {
  readonly name: string;
  readonly port: number;
  readonly link: DatabaseLink;
  /** Each end that the suite did not ask for. */
  readonly crashes: string[] = [];
  /** False while a fault keeps it from serving. */
  well = false;
  readonly #env: ServerEnv;
  readonly #lives: WatchedProcess[] = [];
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

  /** All that it has printed, in every life. */
  get output(): string {
    return this.#lives.map((life) => life.output()).join('');
  }

  /** Returns a function that gives what it has printed since this call. */
  follow(): () => string {
    const from = this.output.length;
    return () => this.output.slice(from);
  }

  async start(): Promise<void> {
    const life = await spawnServer(this.#env);
    this.#lives.push(life);
    void life.exited.then((exit) => {
      if (this.#ending !== life)
        this.crashes.push(`${this.name} ended (${describeExit(exit)}): ${life.output().slice(-1500)}`);
    });
    await untilListening(life);
    this.well = true;
  }

  async end(how: 'kill' | 'stop'): Promise<Exit | undefined> {
    this.well = false;
    this.#ending = this.#lives.at(-1);
    return this.#ending?.[how]();
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.well = signal === 'SIGCONT';
    this.#lives.at(-1)?.process.kill(signal);
  }
}
