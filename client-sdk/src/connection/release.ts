import type { Socket } from 'socket.io-client';

/**
 * Closes a socket without waiting for the other end. By itself, Socket.IO leaves a transport that is still opening as
 * it is, and waits for the goodbye of a server that may be gone. Either would keep Node from exiting.
 */
export function release(socket: Socket): void {
  const transport = socket.io.engine?.transport;
  // `terminate` is Node's only.
  const { ws } = (transport ?? {}) as { ws?: { terminate?: () => void } };
  socket.off().disconnect();
  transport?.close();
  ws?.terminate?.();
}
