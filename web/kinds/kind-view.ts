import type { ComponentType } from 'preact';
import type { Answer, Kind, Poll, Results, RoomClient, ShownResults } from 'tallyroom-client';
import type { Voter } from '../answering/voter.ts';
import type { Translator } from '../i18n/translator.ts';

export interface FormProps<K extends Kind = Kind> {
  poll: Poll<K>;
  voter: Voter;
}

export interface ChartProps<K extends Kind = Kind, Given = ShownResults<K>> {
  poll: Poll<K>;
  results: Given;
  /** A client's `list`, to page past the leading items. */
  list?: RoomClient['list'];
}

/** All that the pages know of one kind of poll. */
export interface KindView<K extends Kind = Kind> {
  Form: ComponentType<FormProps<K>>;
  Chart: ComponentType<ChartProps<K>>;
  /** What a stage shows while the results are hidden. */
  HiddenChart?: ComponentType<ChartProps<K, Results<K> | undefined>>;
  /** An answer in words, a line for each part. A kind without this shows its results in its form, also once closed. */
  describe?(poll: Poll<K>, answer: Answer<K>, t: Translator): string[];
  /** Heads a voter's closed poll. */
  Verdict?: ComponentType<FormProps<K>>;
  /** Whether answers count on the leaderboard. */
  scored?: boolean;
}
