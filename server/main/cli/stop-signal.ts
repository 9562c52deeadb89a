const PARENT_CHECK_MS = 500;
/** What npm runs for `npx tallyroom`, or for an app's own script that keeps it in the foreground. */
const RUN_BY_NPM = /^['"]?tallyroom\b[^&]*$/;

/** A repeated signal changes nothing: under npm one Ctrl-C arrives twice. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stopping.abort());
  // npm passes a signal only to the shell in between, which dies of it and would leave us running.
  if (RUN_BY_NPM.test(process.env.npm_lifecycle_script ?? '')) {
    const parent = process.ppid;
    setInterval(() => process.ppid === parent || stopping.abort(), PARENT_CHECK_MS).unref();
  }
  stopping.signal.addEventListener('abort', () => console.error('Stopping'));
  // When Ctrl-C also ends the reader of our output, as in `tallyroom | tee`, the stop must still run its course.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return stopping.signal;
}
