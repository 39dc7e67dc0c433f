import type { CSSProperties, VNode } from 'preact';
import { Card } from '../../parts/card.js';
import { classes, rankText } from '../../words.js';
import { type PlanetProps, playing } from './types.js';

const ORBIT_PERCENT = 37;

/** Clockwise from the top. */
function onOrbit(at: number, count: number): CSSProperties {
  const angle = (2 * Math.PI * at) / count;
  return {
    left: `${50 + ORBIT_PERCENT * Math.sin(angle)}%`,
    top: `${50 - ORBIT_PERCENT * Math.cos(angle)}%`,
  };
}

export function Planet(table: PlanetProps): VNode {
  const { frame, last, suggested } = table;
  const { panels, top, mismatch } = frame.observation;
  const turned = panels.filter(({ faceUp }) => faceUp).length;
  const anchorAt = turned - (mismatch ? 2 : 1);
  const flip = playing(table, 'flip');
  const lastKind = last?.move.split(/[:>]/)[0];
  return (
    <section class="planet" aria-label="The planet">
      <div class="globe" />
      <div class={classes({ spot: true, core: true, anchor: anchorAt < 0, changed: lastKind === 'place' })}>
        <Card key={top} rank={top} emblem="spade" plain />
        <span class="tag">Inner Core{anchorAt < 0 && <small>anchor</small>}</span>
      </div>
      {(frame.secrets?.panels ?? panels).map(({ card, faceUp, cover }, at) => {
        const isLatest = at === turned - 1;
        const canFlip = at === turned && flip !== undefined;
        const misfit = mismatch && isLatest;
        const state = misfit ? 'mismatch' : at === anchorAt ? 'anchor' : faceUp ? 'settled' : '';
        const face = `${faceUp ? '' : 'face down '}${rankText(card ?? '')}${cover ? ` covered by ${rankText(cover)}` : ''}`;
        const changed = isLatest && (lastKind === 'flip' || lastKind === 'cover');
        return (
          <button
            key={at}
            type="button"
            class={classes({
              spot: true,
              [state]: state,
              changed,
              playable: canFlip,
              suggested: at === turned && suggested === 'flip',
            })}
            style={onOrbit(at, panels.length)}
            disabled={!canFlip}
            aria-label={`Panel ${at + 1}: ${face} ${state}`.trim()}
            onClick={flip}
          >
            <Card key={faceUp} rank={card} emblem="spade" faceDown={!faceUp} plain />
            {cover && (
              <span class="cover">
                <Card rank={cover} emblem="spade" plain />
              </span>
            )}
            <span class="tag">{canFlip ? 'flip' : state || at + 1}</span>
          </button>
        );
      })}
    </section>
  );
}
