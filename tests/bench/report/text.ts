import type { Figure } from '../measure/sheet.ts';
import type { Target } from '../measure/target.ts';
import type { Report, ScenarioReport } from './report.ts';

export function formatNumber(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/** What belongs beside any figure of the report. */
export function conditions({ machine, mongodb, url, runs, scale, profiled }: Report): string[] {
  const { cores, cpu, memoryGiB, system, node } = machine;
  const hardware = `${cores} cores (${cpu}), ${memoryGiB} GiB, ${system}, Node ${node}`;
  const execution = mongodb?.execution === 'unknown' ? 'not known whether emulated' : mongodb?.execution;
  return [
    mongodb ? `${hardware}; MongoDB ${mongodb.version} (${execution})` : `${url}, with load from ${hardware}`,
    `Medians of ${runs} ${runs === 1 ? 'run' : 'runs'}, with the lowest and the highest`,
    ...(scale === 1 ? [] : [`At ${scale} of the full scale, for which the targets are not meant`]),
    ...(profiled ? ['With the profiler on, which slows Tallyroom'] : []),
  ];
}

function figureLine({ name, median, min, max, unit, runs }: Figure): string {
  const spread = runs.length > 1 ? `${formatNumber(min)} to ${formatNumber(max)}` : '';
  return `    ${name.padEnd(38)}${formatNumber(median).padStart(9)} ${unit.padEnd(13)}${spread}`.trimEnd();
}

function targetLine({ name, measured, relation, bound, met }: Target): string {
  const wanted = `${relation} ${formatNumber(bound)}`;
  if (measured === null) return `  ?       ${name}: not measured (${wanted})`;
  return `  ${met ? 'met   ' : 'MISSED'}  ${name}: ${formatNumber(measured)} (${wanted})`;
}

function scenarioText({ name, summary, seconds, error, figures, targets }: ScenarioReport): string {
  const subjects = [...new Set(figures.map((figure) => figure.subject))];
  return [
    `${name}: ${summary} (took ${Math.round(seconds)} s)`,
    ...(error === null ? [] : [`  FAILED  ${error}`]),
    ...subjects.flatMap((subject) => [`  ${subject}`, ...figures.filter((f) => f.subject === subject).map(figureLine)]),
    ...targets.map(targetLine),
  ].join('\n');
}

export function reportText(report: Report): string {
  const load = `Load average at the start: ${formatNumber(report.machine.loadAverage)}`;
  return [[...conditions(report), load].join('\n'), ...report.scenarios.map(scenarioText)].join('\n\n');
}
