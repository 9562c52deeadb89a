import { describeSetting, SETTING_NAMES } from './settings.ts';

export interface Command {
  summary: string;
  /** The names of the arguments that it needs, such as FILE. */
  operands: string[];
  load(): Promise<(env: NodeJS.ProcessEnv, operands: string[]) => Promise<void>>;
}

function row(name: string, meaning: string): string {
  return `  ${name.padEnd(22)}${meaning}`;
}

export function helpText(commands: Map<string, Command>): string {
  return [
    'Tallyroom: phones vote, and every screen shows an exact tally.',
    '',
    'Usage: tallyroom [command]',
    '',
    'Commands:',
    ...[...commands].map(([name, { operands, summary }]) => row([name, ...operands].join(' '), summary)),
    '',
    'Options:',
    row('--demo', 'The same as the command demo'),
    row('-h, --help', 'Show this text'),
    row('-v, --version', 'Show the version'),
    '',
    'Settings, as environment variables (defaults in brackets):',
    ...SETTING_NAMES.map((name) => row(name, describeSetting(name))),
  ].join('\n');
}
