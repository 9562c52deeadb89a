// A React component that shows a room's current choice poll: <LivePoll url="https://polls.example" code="K7M2QX" />
import { useEffect, useState, useSyncExternalStore } from 'react';
import { ballotOf, createVoterClient, currentPoll, INITIAL_STATE, resultsOf } from 'tallyroom/client';

const NOT_YET = { subscribe: () => () => {}, getState: () => INITIAL_STATE };

function useRoom(url, code) {
  const [room, setRoom] = useState(NOT_YET);
  // In an effect, so that rendering on the server opens no connection.
  useEffect(() => {
    const client = createVoterClient(url, code);
    setRoom(client);
    return client.close;
  }, [url, code]);
  return [room, useSyncExternalStore(room.subscribe, room.getState, NOT_YET.getState)];
}

export function LivePoll({ url, code }) {
  const [room, state] = useRoom(url, code);
  const poll = currentPoll(state);
  if (state.error) return <p role="alert">{state.error.message}</p>;
  if (poll?.kind !== 'choice') return <p>Waiting for a question</p>;

  const ballot = ballotOf(state, poll);
  const counts = resultsOf(state, poll)?.counts;
  // A refusal arrives in the state too, as `ballot.error`.
  const choose = (id) => room.vote(poll, [id]).catch(() => {});
  return (
    <section>
      <h2>{poll.title}</h2>
      {poll.options.map(({ id, label }) => (
        <button key={id} type="button" aria-pressed={ballot?.answer?.includes(id) ?? false} onClick={() => choose(id)}>
          {label} {counts?.[id]}
        </button>
      ))}
      <p role="status">{ballot?.error?.message ?? ballot?.status}</p>
    </section>
  );
}
