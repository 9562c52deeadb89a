import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RoomClient } from 'tallyroom-client';

const LIFE_MS = 2600;
const PER_EMOJI = 4;
const MOST = 48;

interface Particle {
  key: number;
  emoji: string;
  /** Where it rises, from 0 to 1 across the layer. */
  across: number;
  born: number;
}

/** The room's reactions, floating up inside the nearest positioned box. */
export function Bursts({ client }: { client: Pick<RoomClient, 'onReactions'> }): JSX.Element {
  const [particles, setParticles] = useState<Particle[]>([]);

  useEffect(() => {
    let key = 0;
    return client.onReactions((counts) => {
      const fresh = Object.entries(counts)
        .flatMap(([emoji, count]) => Array<string>(Math.min(count, PER_EMOJI)).fill(emoji))
        .map((emoji) => ({ key: key++, emoji, across: Math.random(), born: performance.now() }));
      setParticles((held) => (held.length < MOST ? [...held, ...fresh] : held));
    });
  }, [client]);

  const oldest = particles[0]?.born;
  useEffect(() => {
    if (oldest === undefined) return;
    const expire = (): void => setParticles((held) => held.filter(({ born }) => born > oldest));
    const timer = setTimeout(expire, oldest + LIFE_MS - performance.now());
    return () => clearTimeout(timer);
  }, [oldest]);

  return (
    <div class="bursts" aria-hidden="true">
      {particles.map(({ key, emoji, across }) => (
        <span key={key} style={{ '--across': across, '--pace': (across * 7) % 1 }}>
          {emoji}
        </span>
      ))}
    </div>
  );
}
