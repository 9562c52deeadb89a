export const MONGODB_VERSION = '8.0.23';

/** A program and its first arguments, which together run mongod. */
export interface MongodCommand {
  command: string;
  args: string[];
  emulated: boolean;
}

export interface MongodBinary extends MongodCommand {
  version: string;
}

export interface FetchContext {
  /** An empty folder that becomes the binary's home. */
  folder: string;
  env: NodeJS.ProcessEnv;
  report(message: string): void;
  signal?: AbortSignal;
}

/** One way to get mongod. It rejects with the reason when it cannot. */
export interface Source {
  name: string;
  fetch(context: FetchContext): Promise<MongodCommand>;
}
