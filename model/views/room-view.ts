import type { RoomDoc } from '../documents.ts';
import type { Room } from '../rooms.ts';
import type { Role } from './visibility.ts';

export function roomView(room: RoomDoc, publicUrl: string): Room {
  const { _id: code, version, title, identity, locked, current, screen, reactions, approveNicknames, createdAt } = room;
  const { place, wordList, hasQuiz } = room;
  const joinUrl = `${publicUrl}/r/${code}`;
  return {
    code,
    version,
    title,
    identity,
    locked,
    current,
    place,
    screen,
    hasQuiz,
    reactions,
    approveNicknames,
    wordList,
    joinUrl,
    createdAt,
  };
}

/** The host's own words are the host's alone: a list of them shows how to get round it. */
export function roomViewFor(role: Role, room: RoomDoc, publicUrl: string): Room {
  return { ...roomView(room, publicUrl), heldWords: role === 'host' ? room.heldWords : undefined };
}
