import type { VNode } from 'preact';
import { Action } from '../parts/action.js';

interface Props {
  /** The positions that can be shown, by the number of moves made. */
  readonly stops: readonly number[];
  readonly shown: number;
  go(moves: number): void;
}

export function Stepper({ stops, shown, go }: Props): VNode {
  const at = stops.indexOf(shown);
  const end = stops.length - 1;
  // As in `analyze`, a position has the number of the move that is made in it.
  const title = at === end ? `After move ${shown}` : `Move ${shown + 1} of ${stops[end]}`;
  const to = (stop: number): (() => void) | false => stop !== at && stop in stops && (() => go(stops[stop]));
  return (
    <div class="stepper">
      <div class="actions">
        <Action run={to(0)} shortcut="Home" label="First position">
          «
        </Action>
        <Action run={to(at - 1)} shortcut="ArrowLeft" label="Previous move">
          ‹
        </Action>
        <span>{title}</span>
        <Action run={to(at + 1)} shortcut="ArrowRight" label="Next move" primary>
          ›
        </Action>
        <Action run={to(end)} shortcut="End" label="Last position">
          »
        </Action>
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={title}
        min={0}
        max={end}
        value={at}
        onInput={(event) => go(stops[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}
