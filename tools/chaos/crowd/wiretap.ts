import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';
import type { Ballot, Screen, Send } from '../checker/history.ts';

/** Records one client's traffic below the SDK, which would hide a retry or a stale version. */
export class Wiretap {
  readonly sends: Send[] = [];
  readonly seen: Screen['seen'] = [];
  /** The voter's ballots in each snapshot, so also one entry for each connection. */
  readonly snapshots: Ballot[][] = [];
  /** For Socket.IO's `parser` option. It makes a new encoder and decoder for each connection. */
  readonly parser: object;

  constructor(voter = '') {
    const tap = this;
    let unanswered = new Map<number | undefined, Send>();
    this.parser = {
      Encoder: class extends Encoder {
        readonly #unanswered = new Map<number | undefined, Send>();
        constructor() {
          super();
          unanswered = this.#unanswered;
        }
        override encode(packet: Packet) {
          if (packet.type === PacketType.EVENT && packet.data[0] === 'vote') {
            const send = { ...packet.data[1], voter, at: performance.now() };
            tap.sends.push(send);
            this.#unanswered.set(packet.id, send);
          }
          return super.encode(packet);
        }
      },
      Decoder: class extends Decoder {
        constructor() {
          super();
          const ofThisConnection = unanswered;
          this.on('decoded', (packet) => tap.#hear(packet, ofThisConnection.get(packet.id)));
        }
      },
    };
  }

  #hear({ type, data }: Packet, send: Send | undefined): void {
    const at = performance.now();
    if (type === PacketType.ACK && send)
      Object.assign(send, { reply: data[0].ok ? 'ok' : data[0].code, repliedAt: at });
    if (type !== PacketType.EVENT) return;
    const [event, payload] = data;
    const { polls = [], results = [] } =
      { snapshot: payload, poll: { polls: [payload] }, results: { results: [payload] } }[event as string] ?? {};
    for (const { id, version } of polls) this.seen.push({ of: 'poll', poll: id, version, at });
    for (const { poll, version } of results) this.seen.push({ of: 'results', poll, version, at });
    if (event === 'snapshot') this.snapshots.push(payload.ballots);
  }
}
