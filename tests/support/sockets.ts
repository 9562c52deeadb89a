import { randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';

/** A stock Socket.IO client that records all it hears. It closes when the test ends, and rejects with the refusal. */
export async function connect(url: string, auth: object, options: object = {}) {
  const socket = io(url, { auth, transports: ['websocket'], forceNew: true, reconnection: false, ...options });
  onTestFinished(() => void socket.close());
  const heard = [];
  socket.onAny((event, payload) => heard.push({ event, payload }));
  const snapshot = await new Promise((resolve, reject) => {
    socket.once('snapshot', resolve);
    socket.once('connect_error', (error) => reject(error.data ?? error));
  });

  const all = (event: string) => heard.filter((entry) => entry.event === event).map((entry) => entry.payload);
  let seq = 0;
  return {
    socket,
    snapshot,
    heard,
    all,
    send: (event: string, payload: unknown) => socket.emitWithAck(event, payload),
    vote: (poll, answer: unknown, fields: object = {}) =>
      socket.emitWithAck('vote', { poll: poll.id, answer, seq: ++seq, ...fields }),
    /** The last results and the last state of a poll that reached this socket. */
    results: (poll) => [...snapshot.results, ...all('results')].findLast((results) => results.poll === poll.id),
    poll: (poll) => [...snapshot.polls, ...all('poll')].findLast((held) => held.id === poll.id),
  };
}

export async function voterIn(room, secret: string = randomUUID()) {
  return { ...(await connect(room.url, { room: room.code, voter: secret })), secret };
}

export function votersIn(room, count: number) {
  return Promise.all(Array.from({ length: count }, () => voterIn(room)));
}

export function displayIn(room) {
  return connect(room.url, { room: room.code, displayKey: room.displayKey });
}

export function hostIn(room) {
  return connect(room.url, { room: room.code, hostKey: room.hostKey });
}
