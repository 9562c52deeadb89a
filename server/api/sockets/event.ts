import type { z } from 'zod';
import type { ClientEvents } from '../../../model/index.ts';
import { Refusal } from '../../../model/refusal.ts';
import type { Member, Voter } from '../../access/principal.ts';
import type { RoomSocket } from '../../live/audience.ts';
import type { LiveRoom } from '../../live/live-room.ts';
import type { Core } from '../../main/core.ts';

/** Who sent an event. */
export interface Caller {
  core: Core;
  room: LiveRoom;
  socket: RoomSocket;
  member: Member;
  /** The last few polls in which this socket sent a vote, or found a ballot when it joined. */
  votedIn: string[];
}

type Request<Name extends keyof ClientEvents> = Parameters<ClientEvents[Name]>[0];
type Reply<Name extends keyof ClientEvents> = Parameters<Parameters<ClientEvents[Name]>[1]>[0];

export interface EventHandler<Name extends keyof ClientEvents, Input = Request<Name>> {
  schema: z.ZodType<Input>;
  /** What it takes from the socket's allowance. Default 1. */
  cost?: number;
  handle(caller: Caller, input: Input): Promise<Reply<Name>>;
}

export function voterOf({ member }: Caller): Voter {
  if (member.role !== 'voter')
    throw new Refusal('forbidden', `Only a voter can do this, and this socket is a ${member.role}.`);
  return member;
}

/** Names the invite link that a voter came by, which may be revoked or replaced while they are connected. */
export function guestOf({ member }: Caller): string | undefined {
  return member.role === 'voter' ? member.tokenHash : undefined;
}

/** For an event that reads the database for one socket alone. */
export const READ_COST = 5;
