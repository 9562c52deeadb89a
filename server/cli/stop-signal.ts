/** A repeated signal changes nothing: under npm one Ctrl-C arrives twice. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stopping.abort());
  stopping.signal.addEventListener('abort', () => console.error('Stopping'));
  // When Ctrl-C also ends the reader of our output, as in `tallyroom | tee`, the stop must still run its course.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return stopping.signal;
}
