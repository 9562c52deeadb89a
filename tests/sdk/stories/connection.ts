import { expect, it } from 'vitest';
import { ballotOf, createVoterClient, joinAsDisplay, joinAsHost, joinRoom } from '../../../client-sdk/src/index.ts';
import { startProxy } from '../proxy.ts';
import { closing, eventually } from '../stage.ts';

export function connectionStories({ openRoom, start, stop }) {
  it('is refused for good with a wrong code, key or secret', async () => {
    const { url, code, displayKey } = await openRoom();
    await expect(joinRoom(url, 'ZZZZZZ')).rejects.toMatchObject({ code: 'not_found', temporary: false });
    await expect(joinRoom(url, code, { voter: 'short' })).rejects.toMatchObject({ code: 'invalid' });
    await expect(joinAsHost(url, code, displayKey)).rejects.toMatchObject({ code: 'forbidden' });
    await expect(joinAsDisplay(url, code, `${displayKey}x`)).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('ends with the reason when the room is deleted', async () => {
    const { poll, answers, join, host } = await openRoom();
    const voter = await join();
    await host.deleteRoom();
    await eventually(voter, ({ status, error }) => [status, error?.code]).toEqual(['closed', 'not_found']);
    await expect(voter.vote(poll, answers[0])).rejects.toMatchObject({ code: 'not_found' });
  });

  it('keeps trying to join until its signal aborts, which has no effect once joined', async () => {
    const { port, code, join } = await openRoom();
    const proxy = await startProxy(port);
    proxy.goOffline();
    const [impatient, patient] = [new AbortController(), new AbortController()];
    const givenUp = joinRoom(proxy.url, code, { signal: impatient.signal });
    const joining = join({ signal: patient.signal }, proxy.url);
    await expect.poll(() => proxy.requests.length).toBeGreaterThan(4);
    impatient.abort('enough');
    await expect(givenUp).rejects.toBe('enough');
    await expect(joinRoom(proxy.url, code, { signal: impatient.signal })).rejects.toBe('enough');
    proxy.goOnline();
    const voter = await joining;
    patient.abort();
    expect(voter.getState().status).toBe('connected');
  });

  it('works under a sub-path, by WebSocket alone', async () => {
    const { port, code, hostKey, poll } = await openRoom();
    const proxy = await startProxy(port, '/polls');
    const host = closing(await joinAsHost(`${proxy.url}/`, code, hostKey));
    await host.closePoll(poll);
    expect(proxy.requests).toEqual([
      expect.stringMatching(/^GET \/polls\/socket\.io\/.*transport=websocket/),
      `POST /polls/api/rooms/${code}/polls/${poll.id}/close HTTP`,
    ]);
  });

  it.each(['refuse', 'swallow'])('falls back to polling where proxies %s WebSocket', async (fate) => {
    const { port, code, poll, answers } = await openRoom();
    const proxy = await startProxy(port);
    proxy.websocket = fate;
    const voter = closing(createVoterClient(proxy.url, code, { socket: { timeout: 1000 } }));
    await voter.vote(poll, answers[0]);
    await eventually(voter, ({ results }) => results[poll.id].voters).toBe(1);
    expect(proxy.requests[0]).toContain('transport=websocket');
    expect(proxy.requests.at(-1)).toContain('transport=polling');
  });

  it('returns to WebSocket after one stall, where polling cannot work', async () => {
    const { port, code, poll, answers, counts } = await openRoom();
    const proxy = Object.assign(await startProxy(port), { websocket: 'swallow', sticky: false });
    const voter = closing(createVoterClient(proxy.url, code, { socket: { timeout: 1000 } }));
    await expect.poll(() => proxy.requests.some((request) => request.includes('sid='))).toBe(true);
    proxy.websocket = 'pass';
    await eventually(voter, ({ status }) => status).toBe('connected');
    await voter.vote(poll, answers[0]);
    expect(await counts()).toEqual([1, 0, 0]);
  });

  it('is replaced when it looks open but a vote gets no reply', async () => {
    const { port, poll, answers, join, counts } = await openRoom();
    const proxy = await startProxy(port);
    const voter = await join({ timeout: 1500 }, proxy.url);
    proxy.loseReplies();
    await voter.vote(poll, answers[0]);
    expect(await counts()).toEqual([1, 0, 0]);
  });

  it.each(['SIGTERM', 'SIGKILL'])('comes back after %s and a restart, and sends what waited', async (signal) => {
    const { poll, answers, join, counts } = await openRoom();
    const [early, late] = [await join(), await join()];
    const racing = early.vote(poll, answers[0]);
    await stop(signal);
    await eventually(late, ({ status }) => status).toBe('reconnecting');
    const held = late.vote(poll, answers[1]);
    expect(ballotOf(late.getState(), poll).status).toBe('waiting');
    await start();
    await Promise.all([racing, held]);
    expect(await counts()).toEqual([1, 1, 0]);
    await eventually(early, ({ results }) => results[poll.id].voters).toBe(2);
  });
}
