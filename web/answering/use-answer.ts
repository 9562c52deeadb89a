import { type Answer, type BallotState, ballotOf, type Kind, type Poll } from 'tallyroom-client';
import { useDraft } from './use-draft.ts';
import type { Voter } from './voter.ts';

/** A voter's answer to one poll, from the first keystroke until it is counted. */
export interface Answering<K extends Kind = Kind> {
  ballot: BallotState<K> | undefined;
  /** What the form shows: the draft, or else the ballot's answer. */
  value: Answer<K> | null;
  /** Whether the form shows something that has not been sent. */
  unsent: boolean;
  /** Whether the answer can no longer be changed. */
  locked: boolean;
  preview: boolean;
  /** Null gives up the draft. */
  edit(answer: Answer<K> | null): void;
  /** One tap: the state tells what becomes of it. */
  cast(answer: Answer<K>): void;
  /** Like `cast`, but a refused answer comes back as the draft. */
  send(answer: Answer<K>): void;
  retract(): void;
}

/** Tells apart the forms of polls. An edit can change what a choice means, but what the voter wrote stays theirs. */
export function formKey(poll: Poll): string {
  return 'moderation' in poll ? poll.id : `${poll.id}:${poll.edition}`;
}

export function useAnswer<K extends Kind>(voter: Voter, poll: Poll<K>): Answering<K> {
  const { id, status, allowChange } = poll as Poll;
  const [draft, edit] = useDraft<Answer<K>>(voter.drafts, formKey(poll as Poll));
  const ballot = ballotOf<K>(voter.state, id);
  const sent = ballot?.answer ?? null;
  const locked = status === 'closed' || (!allowChange && sent !== null);
  const value = locked ? sent : (draft ?? sent);

  function vote(answer: Answer<K>, onRefusal: () => void): void {
    if (locked) return;
    edit(null);
    voter.client.vote<K>(id, answer).catch(onRefusal);
  }

  return {
    ballot,
    value,
    locked,
    unsent: JSON.stringify(value) !== JSON.stringify(sent),
    preview: voter.preview ?? false,
    edit: (answer) => locked || edit(answer),
    cast: (answer) => vote(answer, () => {}),
    send: (answer) => vote(answer, () => edit((typed) => typed ?? answer)),
    retract(): void {
      edit(null);
      voter.client.retract(id).catch(() => {});
    },
  };
}
