// scripts/ runs on a bare Node 20, before anything is installed. So it is JavaScript, which `tsc` checks by its comments.
import { ensureBuilt } from './build-state.js';
import { ensureInstalled } from './dependencies.js';

/** Takes a bare clone to a built one, skipping what is done. Nothing that it imports may need a package. */
export async function prepare() {
  await ensureInstalled();
  await ensureBuilt();
}
