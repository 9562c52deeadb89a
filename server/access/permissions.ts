import type { RoomDoc } from '../../model/documents.ts';
import type { Member, Principal } from './principal.ts';

/** What each role may do. Every HTTP route and socket event names one of these actions. */
const PERMISSIONS = {
  admin: ['createRooms', 'listRooms', 'deleteRoom', 'replaceHostKey', 'replaceJwtKey', 'manageWebhooks', 'readMetrics'],
  host: [
    'follow',
    'readResults',
    'moderate',
    'runPolls',
    'editPolls',
    'editRoom',
    'manageInvites',
    'manageLinks',
    'replaceHostKey',
    'deleteRoom',
  ],
  display: ['follow'],
  voter: ['follow', 'takePart'],
} as const satisfies Record<Principal['role'], string[]>;

export type Action = (typeof PERMISSIONS)[Principal['role']][number];

function roleCan(role: Principal['role'], action: Action): boolean {
  return (PERMISSIONS[role] as readonly Action[]).includes(action);
}

export function rolesThatCan(action: Action): string[] {
  return Object.keys(PERMISSIONS).filter((role) => roleCan(role as Principal['role'], action));
}

/** False for another room, and once the key that they came by has been replaced. */
function belongsTo(member: Member, room: RoomDoc): boolean {
  if (member.role !== 'voter') return member.keyHash === room[`${member.role}KeyHash`];
  return member.room === room._id && (!member.token || member.token.accessVersion === room.accessVersion);
}

/** The one rule of who may do what. `room` is undefined for an action on the server as a whole. */
export function can(principal: Principal, action: Action, room: RoomDoc | undefined): boolean {
  if (!roleCan(principal.role, action)) return false;
  return principal.role === 'admin' || (room !== undefined && belongsTo(principal, room));
}
