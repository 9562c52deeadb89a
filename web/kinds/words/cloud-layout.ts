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

/** The space that there is for a cloud whose smallest words can still be read. */
export interface Room {
  width: number;
  height: number;
}

const LINE_HEIGHT = 1.22;
const GAP = 0.45;
const LARGEST = 4;
const WIDEST = 26;
const STRIDE = 0.5;
/** A low room makes the largest words smaller, so that about this many of them fit above each other. */
const LARGE_LINES = 9;

/** In steps, so that most votes resize nothing. One vote is always size 1, and a small lead is not blown up. */
function sizeOf({ votes, width }: Word, most: number, room: Room): number {
  const weight = ((votes - 1) / Math.max(most - 1, 6)) ** 0.6;
  const largest = Math.max(2, Math.min(LARGEST, room.height / LARGE_LINES));
  const size = Math.max(1, Math.min(1 + Math.round(weight * (largest - 1) * 4) / 4, WIDEST / width));
  return Math.min(size, (room.width - GAP) / width);
}

function overlap(a: Placed, b: Placed): boolean {
  return Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
}

/** Walks a spiral out from where the word would like to be, until it is clear of the others. */
function nearestFree(wish: Placed, taken: Placed[], room: Room): Placed {
  const aspect = room.width / room.height;
  const reach = (room.width - wish.width) / 2;
  let blocker: Placed | undefined;
  for (let angle = 0, radius = 0; ; angle += STRIDE / Math.max(radius, 1), radius = angle * 0.07) {
    const x = Math.max(-reach, Math.min(reach, wish.x + radius * aspect * Math.cos(angle)));
    const spot = { ...wish, x, y: wish.y + radius * Math.sin(angle) };
    if (blocker && overlap(spot, blocker)) continue;
    blocker = taken.find((other) => overlap(spot, other));
    if (!blocker) return spot;
  }
}

/** Each word stays where it was, unless a larger one has grown into its place. New words take the gaps. */
export function layOut(words: Word[], before: Cloud, room: Room): Cloud {
  const most = Math.max(...words.map(({ votes }) => votes));
  const isNew = ({ id }: Word): number => Number(!before.has(id));
  const cloud = new Map<string, Placed>();
  for (const word of [...words].sort((a, b) => isNew(a) - isNew(b) || b.votes - a.votes)) {
    const size = sizeOf(word, most, room);
    const { x = 0, y = 0 } = before.get(word.id) ?? {};
    const wish = { x, y, size, width: word.width * size + GAP, height: LINE_HEIGHT * size };
    cloud.set(word.id, nearestFree(wish, [...cloud.values()], room));
  }
  return cloud;
}

/** Lays out as many of the first `words` as the room holds. The rest are left out, rather than all being shrunk. */
export function fitCloud(words: Word[], before: Cloud, room: Room): Cloud {
  for (let count = words.length; ; count = Math.floor(count * 0.9)) {
    for (const start of [before, new Map()]) {
      const cloud = layOut(words.slice(0, count), start, room);
      if (count <= 1 || boundsOf(cloud).height <= room.height) return cloud;
    }
  }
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
