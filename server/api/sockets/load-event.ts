import { REQUESTS } from '../../../model/events.ts';
import { notFound } from '../../../model/refusal.ts';
import { ballotsView, pollView } from '../../../model/views.ts';
import { seesPoll } from '../../../model/visibility.ts';
import { readVoterStates } from '../../live/voter-state.ts';
import { type EventHandler, READ_COST } from './event.ts';

export const load: EventHandler<'load'> = {
  schema: REQUESTS.load,
  cost: READ_COST,

  async handle({ core, room, socket, member }, input) {
    const voters = member.role === 'voter' ? [member.voter] : [];
    const [own] = (await readVoterStates(core.store, room.doc, [await room.findPoll(input.poll)], voters)).values();
    // As they are after the read, so that the reply undoes no event that was sent meanwhile.
    const poll = room.mirror.poll(input.poll);
    const results = room.mirror.results(input.poll, room.audience.viewerAt(socket, input.poll));
    if (!poll || !results || !seesPoll(poll, member.role)) throw notFound('poll');
    return {
      ok: true,
      poll: pollView(poll, member.role),
      results,
      ballots: member.role === 'voter' ? ballotsView(own?.ballots ?? [], member) : [],
    };
  },
};
