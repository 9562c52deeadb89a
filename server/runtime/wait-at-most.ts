/** Waits until `work` ends, well or badly, or for `ms`. The work itself goes on. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const patience = setTimeout(resolve, ms);
    const ended = (): void => {
      clearTimeout(patience);
      resolve();
    };
    work.then(ended, ended);
  });
}
