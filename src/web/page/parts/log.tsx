import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameFacts, LogEntry } from '../../api.js';
import { logText } from '../words.js';

export function Log({ facts, entries }: { facts: GameFacts; entries: readonly LogEntry[] }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [entries.length]);
  return (
    <section class="panel">
      <h2>Moves</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="log" role="log" aria-label="Moves" tabIndex={0} ref={box}>
        {entries.length === 0 && <p class="muted">The game begins.</p>}
        {entries.map(({ seat, text }, at) => (
          <p key={at} class={`seat-${seat}`}>
            {logText(facts, text)}
          </p>
        ))}
      </div>
    </section>
  );
}
