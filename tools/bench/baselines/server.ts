// A recipe, or bare Socket.IO, behind enough of Tallyroom's API that the same load runs on it: server.ts NAME
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import Fastify from 'fastify';
import { Server } from 'socket.io';
import { voterId } from '../../../server/access/secrets.ts';
import { PollingStation } from './polling-station.ts';
import type { BaselineName, Counts, Recipe } from './recipe.ts';

const POLL = '/api/rooms/:code/polls/:id';
type OnPoll = { Params: { code: string; id: string } };

async function loadRecipe(name: BaselineName): Promise<Recipe | undefined> {
  if (name === 'bare Socket.IO') return undefined;
  const { MongoClient } = await import('mongodb');
  const uri = process.env.MONGODB_URI as string;
  const db = new MongoClient(uri, { writeConcern: { w: 'majority' }, maxPoolSize: 0, retryWrites: false }).db();
  if (name === 'embedded voters') return (await import('./embedded-voters.ts')).embeddedVoters(db);
  return (await import('./unique-index.ts')).uniqueIndex(db);
}

const total = (counts: Counts): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

const station = new PollingStation(await loadRecipe(process.argv[2] as BaselineName));
const polls = new Map<string, object>();
const app = Fastify();
const io = new Server(app.server, { serveClient: false, maxHttpBufferSize: 128 * 1024, cors: { origin: '*' } });

io.on('connection', (socket) => {
  const { room, voter: secret } = socket.handshake.auth;
  let voter: string | undefined;
  void socket.join(room);
  socket.emit('snapshot', { room: { code: room }, polls: [], results: [], ballots: [] });
  socket.on('vote', async (vote, acknowledge) => {
    voter ??= voterId(room, secret);
    acknowledge(await station.vote(voter, vote));
  });
});

app.post('/api/rooms', (_request, reply) => reply.code(201).send({ code: randomUUID(), displayKey: 'display' }));
app.put<{ Body: { size: number } }>('/api/rooms/:code/pool', async ({ body }) => {
  station.poolSize = body.size;
  return {};
});
app.post<{ Body: { options: string[] } }>('/api/rooms/:code/polls', async ({ body }) => {
  const options = body.options.map((label, index) => ({ id: `option${index}`, label }));
  const poll = { ...body, options, id: await station.create(options.map((option) => option.id)) };
  polls.set(poll.id, poll);
  return poll;
});
app.post<OnPoll>(`${POLL}/open`, async ({ params }) => {
  const poll = { ...polls.get(params.id), status: 'open' };
  io.to(params.code).emit('poll', poll);
  return poll;
});
app.post<OnPoll>(`${POLL}/close`, async ({ params }) => {
  station.close(params.id);
  return {};
});
app.put<OnPoll & { Body: Array<[secret: string, option: string]> }>(`${POLL}/ballots`, async ({ params, body }) => {
  await station.fill(params.id, new Map(body.map(([secret, option]) => [voterId(params.code, secret), option])));
  return {};
});
app.get<OnPoll>(POLL, async ({ params }) => {
  const { cached } = await station.read(params.id);
  return { results: { counts: cached, voters: total(cached) } };
});
app.get<OnPoll>(`${POLL}/audit`, async ({ params }) => {
  const { cached, recounted } = await station.read(params.id);
  return { ok: isDeepStrictEqual(cached, recounted), ballots: total(recounted) };
});

const address = await app.listen({ host: process.env.HOST, port: Number(process.env.PORT) });
console.log(`Listening on ${address}`);
