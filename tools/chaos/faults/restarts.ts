import type { ServerNode } from '../cluster/server-node.ts';
import type { Fault, Stage } from './fault.ts';
import { kill } from './processes.ts';

function restartAll(signal: string, end: (node: ServerNode, stage: Stage) => Promise<void>): Fault {
  return async (stage) => {
    const { nodes, balancer, note } = stage;
    const clients = nodes.reduce((sum, { port }) => sum + balancer.load(port), 0);
    await Promise.all(nodes.map((node) => end(node, stage)));
    note(`all ${nodes.length} processes got ${signal} at once, with ${clients} connections from the balancer`);
    return { blocks: true, lastsMs: 0, recover: () => Promise.all(nodes.map((node) => node.start())) };
  };
}

/** For the soak, whose full house then comes back all at once. */
export const RESTART_FAULTS = {
  'all-kill': restartAll('SIGKILL', kill),

  'all-stop': restartAll('SIGTERM', async (node, { complain }) => {
    const exit = await node.end('stop');
    if (exit?.code !== 0) complain(`After SIGTERM, ${node.name} ended with ${JSON.stringify(exit)}`);
  }),
} satisfies Record<string, Fault>;
