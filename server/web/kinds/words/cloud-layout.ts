/** Lengths are in units of the smallest word's font size, and the cloud's middle is at 0, 0. */
export interface Word {
  id: string;
  votes: number;
  /** At size 1. */
  width: number;
}

export interface Placed {
  x: number;
  y: number;
  size: number;
  width: number;
  height: number;
}

export type Cloud = ReadonlyMap<string, Placed>;

const LINE_HEIGHT = 1.22;
const GAP = 0.45;
const LARGEST = 4;
const WIDEST = 26;
const STRIDE = 0.5;

/** In steps, so that most votes resize nothing. One vote is always size 1, and a small lead is not blown up. */
function sizeOf({ votes, width }: Word, most: number): number {
  const weight = ((votes - 1) / Math.max(most - 1, 6)) ** 0.6;
  return Math.max(1, Math.min(1 + Math.round(weight * (LARGEST - 1) * 4) / 4, WIDEST / width));
}

function overlap(a: Placed, b: Placed): boolean {
  return Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
}

/** Walks a spiral out from where the word would like to be, until it is clear of the others. */
function nearestFree(wish: Placed, taken: Placed[], aspect: number): Placed {
  let blocker: Placed | undefined;
  for (let angle = 0, radius = 0; ; angle += STRIDE / Math.max(radius, 1), radius = angle * 0.07) {
    const spot = { ...wish, x: wish.x + radius * aspect * Math.cos(angle), y: wish.y + radius * Math.sin(angle) };
    if (blocker && overlap(spot, blocker)) continue;
    blocker = taken.find((other) => overlap(spot, other));
    if (!blocker) return spot;
  }
}

/** Each word stays where it was, unless a larger one has grown into its place. New words take the gaps. */
export function layOut(words: Word[], before: Cloud, aspect: number): Cloud {
  const most = Math.max(...words.map(({ votes }) => votes));
  const isNew = ({ id }: Word): number => Number(!before.has(id));
  const cloud = new Map<string, Placed>();
  for (const word of [...words].sort((a, b) => isNew(a) - isNew(b) || b.votes - a.votes)) {
    const size = sizeOf(word, most);
    const { x = 0, y = 0 } = before.get(word.id) ?? {};
    const wish = { x, y, size, width: word.width * size + GAP, height: LINE_HEIGHT * size };
    cloud.set(word.id, nearestFree(wish, [...cloud.values()], aspect));
  }
  return cloud;
}

/** The middle and the extent of all the words. */
export function boundsOf(cloud: Cloud): Omit<Placed, 'size'> {
  const edges = (at: 'x' | 'y', extent: 'width' | 'height'): [number, number] => {
    const all = [...cloud.values()].flatMap((word) => [word[at] - word[extent] / 2, word[at] + word[extent] / 2]);
    return [Math.min(0, ...all), Math.max(0, ...all)];
  };
  const [[left, right], [top, bottom]] = [edges('x', 'width'), edges('y', 'height')];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
