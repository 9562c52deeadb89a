import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { createAdminApi, createHostApi, joinRoom } from '../../client-sdk/src/index.ts';
import { ADMIN_KEY, type ServerProcess, startServerProcess } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';

export const LUNCH = { kind: 'choice', title: 'Lunch?', options: ['Soup', 'Salad', 'Pie'] } as const;

/** Closes the client when the test ends. */
export function closing(client) {
  onTestFinished(client.close);
  return client;
}

/** Waits until a part of a client's state matches. */
export const eventually = (client, read) => expect.poll(() => read(client.getState()), { interval: 10 });

/** One server process for a test file, and a room of its own for each test. */
export function useStage() {
  const MONGODB_URI = useDatabase();
  let server: ServerProcess;

  async function stop(signal: NodeJS.Signals) {
    server.process.kill(signal);
    await server.exited;
  }

  async function start() {
    server = await startServerProcess({ MONGODB_URI, PORT: String(server?.port ?? 0) });
  }

  async function openRoom(draft: object = LUNCH) {
    const { url, port } = server;
    const access = await createAdminApi(url, ADMIN_KEY).createRoom({ title: 'SDK' });
    const host = createHostApi(url, access.code, access.hostKey);
    const poll = await host.openPoll(await host.createPoll(draft));
    return {
      ...access,
      url,
      port,
      host,
      poll,
      /** The single-choice answer for each option. */
      answers: poll.options.map(({ id }) => [id]),
      counts: async () => {
        const { counts } = (await host.getPoll(poll)).results;
        return poll.options.map(({ id }) => counts[id]);
      },
      join: async (options = {}, via = url) => closing(await joinRoom(via, access.code, options)),
    };
  }

  beforeAll(start);
  afterAll(() => stop('SIGTERM'));
  return { openRoom, start, stop };
}
