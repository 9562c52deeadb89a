import { expect, it } from 'vitest';
import { can } from '../../server/access/permissions.ts';

const room = { _id: 'BBBBBB', hostKeyHash: 'host', displayKeyHash: 'display', accessVersion: 1 };
const other = { _id: 'CCCCCC', hostKeyHash: 'other host', displayKeyHash: 'other display', accessVersion: 1 };
const voter = { role: 'voter', room: room._id, voter: 'ada', token: { accessVersion: 1 } };

it.each([
  [{ role: 'host', keyHash: 'host' }, { hostKeyHash: 'new' }],
  [{ role: 'display', keyHash: 'display' }, { displayKeyHash: 'new' }],
  [voter, { accessVersion: 2 }],
])('lets %j follow only its own room, until the key that it came by is replaced', (member, replaced) => {
  const rooms = [room, other, undefined, { ...room, ...replaced }];
  expect(rooms.map((each) => can(member, 'follow', each))).toEqual([true, false, false, false]);
});
