import { type Browser, chromium } from 'playwright-core';
import { CHROMIUM, locate } from '../../scripts/setup/programs.js';

const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Headless Chromium, from CHROMIUM_PATH or PATH. */
export async function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  const executablePath = locate(CHROMIUM);
  if (!executablePath) throw new Error(CHROMIUM.advice);
  return chromium.launch({ executablePath, args: [...QUIET_FLAGS, ...extraFlags] });
}
