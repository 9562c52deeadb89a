import { startDemo } from '../demo/start-demo.ts';
import { serve } from './serve.ts';

export function demo(env: NodeJS.ProcessEnv): Promise<void> {
  return serve(env, async (url, adminKey, signal) => {
    const { displayUrl, joinUrl, hostUrl } = await startDemo(url, adminKey, signal);
    console.log(
      [
        'The demo room is open. Its audience is simulated.',
        '',
        `  Watch           ${displayUrl}`,
        `  Vote            ${joinUrl}`,
        `  Host            ${hostUrl}`,
        '',
      ].join('\n'),
    );
  });
}
