import { z } from 'zod';
import type { Room, RoomAccess, RoomPage } from '../../../../model/index.ts';
import { exactly } from './exactly.ts';
import { next, time, version } from './fields.ts';

export const room = exactly<Room>()(
  z.object({
    code: z.string().describe('The join code'),
    version,
    title: z.string(),
    identity: z.enum(['open', 'invite', 'jwt']),
    locked: z.boolean().describe('Whether newcomers are refused'),
    current: z.string().nullable().describe('The poll that the display shows and phones put first'),
    place: z.number().nullable().describe('The position of the current poll, once that has been deleted'),
    screen: z.enum(['poll', 'leaderboard', 'join', 'blank']),
    reactions: z.boolean(),
    hasQuiz: z.boolean(),
    approveNicknames: z.boolean(),
    wordList: z.boolean().describe('Whether text with an English swear word waits for approval'),
    heldWords: z.array(z.string()).optional().describe('More words that make text wait'),
    joinUrl: z.string(),
    createdAt: time,
  }),
);

export const roomAccess = exactly<RoomAccess>()(
  room.extend({
    hostKey: z.string(),
    displayKey: z.string(),
    hostUrl: z.string(),
    displayUrl: z.string(),
    jwtSecret: z.string().optional().describe('Only on creating a `jwt` room without a key'),
  }),
);

export const roomPage = exactly<RoomPage>()(z.object({ rooms: z.array(room), next }));
