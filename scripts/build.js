import { prepare } from './setup/prepare.js';
import { script } from './setup/run.js';

await script(prepare);
