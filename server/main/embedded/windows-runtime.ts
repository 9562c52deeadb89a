import { StartError } from '../../runtime/start-error.ts';
import type { Exit } from './child.ts';

/** How Windows ends a program whose DLL is missing, or too old to have a function that it needs. */
const DLL_EXIT_CODES = [0xc0000135, 0xc0000139];

export class MissingRuntimeError extends StartError {
  constructor() {
    super(
      "MongoDB needs Microsoft's Visual C++ runtime. Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, " +
        'and start Tallyroom again.',
    );
  }
}

export function lacksRuntime({ code }: Exit): boolean {
  return code !== null && DLL_EXIT_CODES.includes(code);
}
