import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback TCP proxy in front of a test's server, with the faults of a real network. It ends with the test. */
export async function startProxy(port: number, subPath = '') {
  const sockets = new Set<Socket>();
  const muted = new WeakSet<Socket>();
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const proxy = {
    url: '',
    /** What happens to new connections. */
    network: 'pass' as 'pass' | 'refuse' | 'swallow',
    websocket: 'pass' as 'pass' | 'refuse' | 'swallow',
    /** If not, a request that belongs to an earlier one fails, as it would in another process. */
    sticky: true,
    /** The first line of each HTTP request. */
    requests: [] as string[],
    /** From now on, nothing that the server sends on the open connections arrives, not even their end. */
    loseReplies() {
      for (const socket of sockets) muted.add(socket);
    },
    cut,
    goOffline() {
      proxy.network = 'refuse';
      cut();
    },
    goOnline() {
      proxy.network = 'pass';
    },
  };

  function track(socket: Socket) {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  }

  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = track(connect(port, '127.0.0.1'));
    track(client).on('data', (chunk) => {
      const text = chunk.toString('latin1');
      const [request] = text.match(/^[A-Z]+ \/\S* HTTP/) ?? [];
      if (!request) return upstream.write(chunk);
      proxy.requests.push(request);
      const fate = proxy.network === 'pass' && request.includes('=websocket') ? proxy.websocket : proxy.network;
      if (fate === 'refuse' || (!proxy.sticky && request.includes('sid=')))
        client.end('HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n<h1>Bad Gateway</h1>');
      else if (fate === 'swallow') muted.add(client);
      else upstream.write(text.replace(` ${subPath}/`, ' /'), 'latin1');
    });
    client.on('end', () => upstream.end()).on('close', () => upstream.destroy());
    upstream.on('data', (chunk) => muted.has(client) || client.write(chunk));
    upstream.on('close', () => muted.has(client) || client.end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  proxy.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`;
  onTestFinished(() => {
    server.close();
    cut();
  });
  return proxy;
}
