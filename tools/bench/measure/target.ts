export interface Target {
  name: string;
  /** Null, as is `met`, when a figure that it needs was not measured. */
  measured: number | null;
  relation: 'at least' | 'at most';
  bound: number;
  met: boolean | null;
}

function judge(name: string, measured: number, relation: Target['relation'], bound: number, met: boolean): Target {
  const known = Number.isFinite(measured);
  return { name, measured: known ? measured : null, relation, bound, met: known ? met : null };
}

export function atLeast(name: string, measured: number, bound: number): Target {
  return judge(name, measured, 'at least', bound, measured >= bound);
}

export function atMost(name: string, measured: number, bound: number): Target {
  return judge(name, measured, 'at most', bound, measured <= bound);
}
