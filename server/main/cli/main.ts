#!/usr/bin/env node
import { parseArgs } from 'node:util';
import manifest from '../../../package.json' with { type: 'json' };
import { StartError } from '../../runtime/start-error.ts';
import { type Command, helpText } from './help.ts';

const USAGE_ERROR = 2;

// Each loads its code only when it runs, which keeps --help quick.
const COMMANDS = new Map<string, Command>([
  [
    'serve',
    {
      summary: 'Run the server (the default)',
      operands: [],
      load: async () => async (env) => (await import('./serve.ts')).serve(env),
    },
  ],
  [
    'demo',
    {
      summary: 'Run it with a sample room and a simulated audience',
      operands: [],
      load: async () => (await import('./demo.ts')).demo,
    },
  ],
  [
    'backup',
    {
      summary: 'Copy all data to a new file, also while votes arrive',
      operands: ['FILE'],
      load: async () => (await import('./backups.ts')).backup,
    },
  ],
  [
    'restore',
    {
      summary: 'Fill an empty database from a backup',
      operands: ['FILE'],
      load: async () => (await import('./backups.ts')).restore,
    },
  ],
]);

async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    strict: false,
    options: {
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
      demo: { type: 'boolean' },
    },
  });
  const { help, version, demo, ...unknown } = values;
  if (help || version) {
    console.log(help ? helpText(COMMANDS) : manifest.version);
    return 0;
  }
  const [option] = Object.keys(unknown);
  if (option) return refuse(`There is no option "${option}". Settings are environment variables, as in PORT=8080.`);

  const [name = 'serve', ...operands] = demo ? ['demo', ...positionals] : positionals;
  const command = COMMANDS.get(name);
  if (!command) return refuse(`There is no command "${name}".`);
  if (operands.length !== command.operands.length) {
    return refuse(`Usage: ${['tallyroom', name, ...command.operands].join(' ')}`);
  }
  await (await command.load())(process.env, operands);
  return 0;
}

function refuse(message: string): number {
  console.error(`${message}\nSee tallyroom --help.`);
  return USAGE_ERROR;
}

// Exits outright: a start that was interrupted may leave the driver still trying to connect.
main(process.argv.slice(2)).then(process.exit, (error) => {
  console.error(error instanceof StartError ? error.message : error);
  process.exit(1);
});
