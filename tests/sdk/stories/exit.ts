import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { bundle } from '../bundle.ts';
import { startProxy } from '../proxy.ts';
import { eventually } from '../stage.ts';

/** Runs a script with the SDK as `sdk`. It is killed, and fails, before any of the SDK's long time-outs could free it. */
async function run(script: string) {
  const program = await bundle(`import * as sdk from './index.ts'; ${script}`, { packages: 'external' });
  const running = promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { timeout: 15_000 });
  onTestFinished(() => void running.child.kill());
  return { child: running.child, output: running.then(({ stdout }) => stdout.trim()) };
}

export function exitStories({ openRoom }) {
  it.each(['websocket', 'polling'])('exits after a vote by %s and a close', async (transport) => {
    const { url, code, hostKey, counts } = await openRoom();
    const { output } = await run(`
      const options = { timeout: 60000, socket: { transports: ['${transport}'] } };
      const voter = await sdk.joinRoom('${url}', '${code}', options);
      const host = await sdk.joinAsHost('${url}', '${code}', '${hostKey}', options);
      const [poll] = await host.listPolls();
      await voter.vote(poll, [poll.options[0].id]);
      voter.close();
      host.close();
      console.log(voter.getState().status);`);
    expect(await output).toBe('closed');
    expect(await counts()).toEqual([1, 0, 0]);
  });

  it('stays alive while a client that polls is open', async () => {
    const { url, code, host, poll, join } = await openRoom();
    const { output } = await run(`
      const voter = await sdk.joinRoom('${url}', '${code}', { socket: { transports: ['polling'] } });
      voter.subscribe(({ status, polls }) => {
        if (status === 'closed') console.log('saw the end');
        else if (polls[0].status === 'closed') voter.close();
      });`);
    await eventually(await join(), ({ present }) => present).toBe(2);
    await host.closePoll(poll);
    expect(await output).toBe('saw the end');
  });

  it.each([
    ['websocket', 'before'],
    ['polling', 'before'],
    ['websocket', 'after'],
    ['polling', 'after'],
  ])('exits on a close, with a vote waiting, when %s went silent %s joining', async (transport, when) => {
    const { port, code, poll, answers, counts } = await openRoom();
    const proxy = await startProxy(port);
    if (when === 'before') proxy.network = 'swallow';
    const { child, output } = await run(`
      const voter = sdk.createVoterClient('${proxy.url}', '${code}', { timeout: 60000, socket: { transports: ['${transport}'] } });
      const vote = (option) => voter.vote('${poll.id}', [option]);
      vote('${answers[0]}').catch(() => {});
      process.stdin.resume().on('end', () => {
        vote('${answers[1]}').catch((error) => console.log(error.code));
        voter.close();
      });`);
    if (when === 'before') await expect.poll(() => proxy.requests).toHaveLength(1);
    else await expect.poll(counts).toEqual([1, 0, 0]);
    proxy.loseReplies();
    child.stdin.end();
    expect(await output).toBe('closed');
  });
}
