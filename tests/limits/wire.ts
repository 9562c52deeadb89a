import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** A bare WebSocket to the Engine.IO endpoint, for what a stock client will not send. */
export async function openWire(url: string) {
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`);
  onTestFinished(() => socket.terminate());
  const frames: string[] = [];
  socket.on('message', (frame) => frames.push(String(frame))).on('error', () => {});
  const closed = new Promise((resolve) => socket.once('close', resolve));
  await once(socket, 'message');

  /** The JSON of the first frame that starts so. */
  async function frame(start: string) {
    const find = () => frames.find((text) => text.startsWith(start));
    await expect.poll(find).toBeDefined();
    return JSON.parse(find().replace(/^\d+/, ''));
  }
  const introduce = (room) => socket.send(`40${JSON.stringify({ room: room.code, voter: randomUUID() })}`);
  return { socket, frames, closed, frame, introduce };
}

export async function wireIn(room) {
  const wire = await openWire(room.url);
  wire.introduce(room);
  await wire.frame('42["snapshot"');
  return wire;
}

/** Sends bytes, and gives all that comes back until the server closes. */
export async function exchange(url: string, bytes: string): Promise<string> {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  let reply = '';
  socket.on('data', (chunk) => (reply += chunk)).on('error', () => {});
  socket.write(bytes);
  await new Promise((resolve) => socket.once('close', resolve));
  return reply;
}
