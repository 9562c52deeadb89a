import { REQUESTS } from '../../../model/events.ts';
import type { Vote, VoteReply } from '../../../model/index.ts';
import { ballotView } from '../../../model/views/ballot-view.ts';
import { isOwn } from '../../../model/views/visibility.ts';
import { type EventHandler, guestOf, voterOf } from './event.ts';

export const vote: EventHandler<'vote', Omit<Vote, 'answer'> & { answer: unknown }> = {
  schema: REQUESTS.vote,

  async handle(caller, input) {
    const { core, room, socket } = caller;
    const { voter, device } = voterOf(caller);
    const receivedAt = core.store.clock.now();
    const poll = await room.findPoll(input.poll);
    const seemsFirst = room.audience.noteVote(voter, poll._id);
    const guest = guestOf(caller);
    const reply = await core.ballotBox.add({ ...input, room: room.code, voter, device, guest, receivedAt, seemsFirst });
    const { ballot } = reply;
    if (!ballot) return reply;
    // After the acknowledgement, which is what the voter is waiting for.
    if (isOwn(ballot, { device })) setImmediate(() => core.hub.shareBallot(room.code, voter, ballot, socket));
    return { ...reply, ballot: ballotView(ballot, { device }) } as VoteReply;
  },
};
