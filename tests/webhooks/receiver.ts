import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

/** A webhook for one room, with a receiver on loopback. `respond` gets the response and the request's number. */
export async function receiverFor(admin, fields: object, respond = (response, _number: number) => response.end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    respond(response, requests.push({ path: request.url, headers: request.headers, body: await text(request) }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const webhook = await admin.createWebhook({ url: `http://127.0.0.1:${server.address().port}/hook`, ...fields });
  onTestFinished(async () => {
    await admin.deleteWebhook(webhook).catch(() => {});
    server.close();
    server.closeAllConnections();
  });
  return {
    webhook,
    requests,
    /** Throws on a wrong signature. */
    events: () => requests.map(({ body, headers }) => new Webhook(webhook.secret).verify(body, headers)),
    undelivered: async () => (await admin.listDeliveries(webhook)).deliveries,
  };
}
