// Loaded into a server before its own code, to answer the benchmark's questions. It does nothing until it is asked.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { queryObjects } from 'node:v8';

const inspector = new Session();

const ANSWERS = {
  usage() {
    const { user, system } = process.cpuUsage();
    const { rss, heapUsed, external } = process.memoryUsage();
    return {
      cpuMs: (user + system) / 1000,
      rss,
      peakRss: process.resourceUsage().maxRSS * 1024,
      heap: heapUsed + external,
    };
  },
  collect() {
    // Buffers that the first collection finds are released by the second.
    globalThis.gc();
    globalThis.gc();
    return ANSWERS.usage();
  },
  timers() {
    // Only the heap knows of timers that are `unref`ed.
    const sample = setTimeout(() => {});
    clearTimeout(sample);
    const timers = queryObjects(sample.constructor, { format: 'summary' });
    return timers.filter((timer) => timer.includes('_destroyed: false')).length;
  },
  async startProfile() {
    inspector.connect();
    await inspector.post('Profiler.enable');
    await inspector.post('Profiler.start');
  },
  async saveProfile(path) {
    const { profile } = await inspector.post('Profiler.stop');
    inspector.disconnect();
    writeFileSync(path, JSON.stringify(profile));
  },
};

process.on('message', async ({ question, argument }) => process.send({ answer: await ANSWERS[question](argument) }));
