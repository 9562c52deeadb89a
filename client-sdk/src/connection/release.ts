import type { Socket } from 'socket.io-client';

/** What engine.io-client's transports hold on to. `terminate` is Node's only. */
interface Holdings {
  ws?: { terminate?: () => void };
  pollXhr?: { _cleanup?: (abort: boolean) => void };
}

/**
 * Closes a socket without waiting for the other end. By itself, Socket.IO leaves a transport that is still opening as
 * it is, and waits for the goodbye of a server that may be gone. Either would keep Node from exiting.
 */
export function release(socket: Socket): void {
  const transport = socket.io.engine?.transport;
  const { ws, pollXhr } = (transport ?? {}) as Holdings;
  socket.off().disconnect();
  transport?.close();
  ws?.terminate?.();
  pollXhr?._cleanup?.(true);
}
