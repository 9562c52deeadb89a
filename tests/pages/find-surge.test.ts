import { expect, it } from 'vitest';
import { findSurge } from '../../web/host/access/surge.ts';

it('finds the latest quick stretch of arrivals that the host has not dealt with', () => {
  const step = (seconds, voters, shutOut = 0) => ({ at: seconds * 1000, voters, shutOut });
  const unseen = { at: 0, voters: 0 };
  expect(findSurge([step(10, 30), step(70, 30), step(130, 30)], unseen)).toBeUndefined();
  const hall = [step(10, 30), step(20, 30), step(60, 5)];
  expect(findSurge(hall, unseen)).toEqual({ at: 10_000, voters: 65 });
  expect(findSurge([...hall, step(600, 3000)], unseen)).toEqual({ at: 600_000, voters: 3000 });
  expect(findSurge([step(600, 3000, 3000)], unseen)).toBeUndefined();
  expect(findSurge(hall, step(60, 5))).toBeUndefined();
  expect(findSurge([step(60, 505)], step(60, 5)), 'more in the dismissed step').toEqual({ at: 60_000, voters: 500 });
});
