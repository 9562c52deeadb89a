import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { WebSocket } from 'ws';
import { ensurePrograms, FIREFOX, locate, WEBKIT, XVFB } from '../../scripts/setup/programs.js';
import { freePort, LOOPBACK } from '../../server/main/embedded/ports.ts';
import { startWatched } from '../support/watched-process.ts';

export interface Size {
  width: number;
  height: number;
}

/** What both kinds of WebDriver can do to a window. */
export interface BrowserWindow {
  goto(url: string): Promise<unknown>;
  /** The value of an expression, which must be a string. */
  evaluate(expression: string): Promise<string>;
  /** Real input, as WebDriver's action sequences. */
  perform(actions: object[]): Promise<unknown>;
  /** A PNG, in base64. */
  screenshot(): Promise<string>;
}

export interface Driver {
  openWindow(size: Size): Promise<BrowserWindow>;
  stop(): Promise<unknown>;
}

/** Firefox speaks WebDriver BiDi itself, so it needs no geckodriver, which Debian lacks. */
export async function startFirefox(home: string): Promise<Driver> {
  await ensurePrograms([FIREFOX]);
  // Its own calls home go to a closed port. Loopback never goes through a proxy.
  const closed = await freePort();
  const proxy = { type: 1, http: LOOPBACK, http_port: closed, ssl: LOOPBACK, ssl_port: closed, failover_direct: false };
  const prefs = Object.entries(proxy).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(home, 'user.js'), prefs.join('\n'));
  const args = ['--headless', '--no-remote', '--profile', home, '--remote-debugging-port', '0'];
  const firefox = await startWatched(locate(FIREFOX), args, { env: { ...process.env, HOME: home } });
  const [, address] = await firefox.waitFor(/WebDriver BiDi listening on (\S+)\n/);
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');

  const waiting = new Map();
  socket.on('message', (data) => {
    const reply = JSON.parse(String(data));
    waiting.get(reply.id)?.(reply);
  });
  async function send(method: string, params: object) {
    const id = waiting.size;
    const replied = new Promise((resolve) => waiting.set(id, resolve));
    socket.send(JSON.stringify({ id, method, params }));
    const { error, message, result } = await replied;
    if (error || result.exceptionDetails) throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }

  await send('session.new', { capabilities: {} });
  return {
    async openWindow(viewport) {
      const { context } = await send('browsingContext.create', { type: 'window' });
      await send('browsingContext.setViewport', { context, viewport });
      return {
        goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
        evaluate: async (expression) =>
          (await send('script.evaluate', { expression, target: { context }, awaitPromise: false })).result.value,
        perform: (actions) => send('input.performActions', { context, actions }),
        screenshot: async () => (await send('browsingContext.captureScreenshot', { context })).data,
      };
    },
    stop() {
      socket.terminate();
      return firefox.kill();
    },
  };
}

/** WebKitGTK's MiniBrowser, through classic WebDriver, on a virtual screen. */
export async function startWebKit(home: string): Promise<Driver> {
  await ensurePrograms([WEBKIT, XVFB]);
  const screen = await startWatched(locate(XVFB), [
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1920x1080x24',
    '-nolisten',
    'tcp',
  ]);
  const [, display] = await screen.waitFor(/^(\d+)\n/m);
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, LANG: 'C.UTF-8', LANGUAGE: 'en_US' };
  const driver = await startWatched(locate(WEBKIT), [`--port=${port}`, `--host=${LOOPBACK}`], { env });

  async function request(path: string, body?: object) {
    const init = body && { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://${LOOPBACK}:${port}${path}`, init)).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}\n${driver.output()}`);
    return value;
  }
  await vi.waitFor(() => request('/status'), { timeout: 30_000 });
  const { sessionId } = await request('/session', { capabilities: {} });
  const send = (path: string, body?: object) => request(`/session/${sessionId}${path}`, body);

  let left = 0;
  return {
    async openWindow({ width, height }) {
      const { handle } = await send('/window/new', { type: 'window' });
      // Commands go to the current window, so only one window can be used at a time.
      const inWindow = (path: string, body?: object) => send('/window', { handle }).then(() => send(path, body));
      const evaluate = (expression: string) => inWindow('/execute/sync', { script: `return ${expression}`, args: [] });
      const toolbar = Number(await evaluate('outerHeight - innerHeight'));
      await inWindow('/window/rect', { x: left, y: 0, width, height: height + toolbar });
      left += width;
      return {
        goto: (url) => inWindow('/url', { url }),
        evaluate,
        perform: (actions) => inWindow('/actions', { actions }),
        screenshot: () => inWindow('/screenshot'),
      };
    },
    stop: () => driver.kill().then(screen.stop),
  };
}
