import { SignJWT } from 'jose';
import { io } from 'socket.io-client';

export const PUBLIC_URL = 'https://polls.example';

/** Connects a voter, who is `{voter}`, `{invite}` or `{sub}`. The caller closes the socket. */
export async function enter(room, { sub, ...auth }) {
  if (sub) {
    const token = new SignJWT({ sub, aud: room.code }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h');
    auth.jwt = await token.sign(new TextEncoder().encode(room.jwtSecret));
  }
  const options = { transports: ['websocket'], forceNew: true, reconnection: false };
  const socket = io(room.url, { ...options, auth: { room: room.code, ...auth } });
  const snapshot = await new Promise((resolve, reject) => {
    socket.once('snapshot', resolve).once('connect_error', (error) => reject(error.data ?? error));
  });
  return { socket, snapshot };
}

/** All that a room's host and its voters can read of it. */
export async function stateOf(room, voters) {
  const get = (path: string) => room.send('GET', path);
  const readItems = (id: string) =>
    Promise.all(['visible', 'pending', 'hidden'].map((state) => get(`/polls/${id}/items?state=${state}`)));
  const readPoll = async ({ id, kind }) => ({
    ...(await get(`/polls/${id}`)),
    audit: await get(`/polls/${id}/audit`),
    items: ['words', 'text', 'board'].includes(kind) ? await readItems(id) : null,
  });
  async function readBallots(voter) {
    const { socket, snapshot } = await enter(room, voter);
    socket.close();
    const place = ({ poll, item }) => `${poll} ${item}`;
    return snapshot.ballots.sort((a, b) => (place(a) < place(b) ? -1 : 1));
  }
  return {
    room: await get(''),
    polls: await Promise.all((await get('/polls')).polls.map(readPoll)),
    players: (await get('/players')).players,
    leaderboard: (await get('/leaderboard')).leaderboard,
    invites: room.identity === 'invite' ? (await get('/invites')).invites : null,
    ballots: await Promise.all(voters.map(readBallots)),
  };
}
