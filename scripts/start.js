import { pathToFileURL } from 'node:url';
import { CLI } from './setup/paths.js';
import { prepare } from './setup/prepare.js';
import { script } from './setup/run.js';

// npm passes signals on, but cannot when it is killed outright. A server left behind would keep the port and the data.
const parent = process.ppid;
if (process.env.npm_lifecycle_event === 'start') {
  setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGTERM'), 500).unref();
}

await script(prepare);
// In this same process, so that signals reach the server with nothing in between.
await import(pathToFileURL(CLI).href);
