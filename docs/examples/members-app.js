// A Fastify app whose members get one vote each: MONGODB_URI=... ADMIN_KEY=... node members-app.js
import { randomUUID } from 'node:crypto';
import Fastify from 'fastify';
import { SignJWT } from 'jose';
import tallyroom from 'tallyroom';
import { createAdminApi, createHostApi } from 'tallyroom/client';

const { MONGODB_URI, ADMIN_KEY, PORT = 3000 } = process.env;
const app = Fastify({ pluginTimeout: 60_000 });
await app.register(tallyroom, { prefix: '/polls', mongodbUri: MONGODB_URI, adminKey: ADMIN_KEY });

// A stand-in for your own sign-in. It believes any name.
const sessions = new Map();
const memberOf = (request) => sessions.get(/\bsession=([\w-]+)/.exec(request.headers.cookie)?.[1]);
app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, async (_request, body) =>
  Object.fromEntries(new URLSearchParams(body)),
);
app.post('/sign-in', (request, reply) => {
  const session = randomUUID();
  sessions.set(session, request.body.name);
  return reply.header('set-cookie', `session=${session}; HttpOnly; SameSite=Lax`).redirect('/', 303);
});

// The embed asks here before each connect.
app.get('/voting-token', async (request, reply) => {
  const member = memberOf(request);
  if (!member) return reply.code(401).send();
  return new SignJWT()
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(member)
    .setAudience(room.code)
    .setExpirationTime('15m')
    .sign(new TextEncoder().encode(room.jwtSecret));
});

app.get('/', (request, reply) => {
  const content = memberOf(request)
    ? `<script type="module" src="/polls/embed.js"></script>
       <tallyroom-poll room="${room.code}" jwt-url="/voting-token"></tallyroom-poll>`
    : '<form method="post" action="/sign-in"><label>Name <input name="name" required></label><button>Sign in</button></form>';
  return reply.type('text/html; charset=utf-8').send(`<!doctype html><title>Our club</title>${content}`);
});

const address = await app.listen({ host: '127.0.0.1', port: Number(PORT) });
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => app.close());

// A real app does this once, and keeps the code and the keys.
const room = await createAdminApi(`${address}/polls`, ADMIN_KEY).createRoom({ title: 'Our club', identity: 'jwt' });
const host = createHostApi(`${address}/polls`, room.code, room.hostKey);
await host.openPoll(await host.createPoll({ kind: 'choice', title: 'Next outing?', options: ['Hills', 'Coast'] }));
console.log(`Sign in at ${address}`);
