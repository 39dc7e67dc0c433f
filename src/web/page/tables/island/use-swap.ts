/** Putting a swap together: a card of the hand, and then a target, which is `@c1` or `xQ` as in the notation. */
import type { ButtonHTMLAttributes } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { IslandProps } from './types.js';

export interface Swap {
  /** The chosen card. Undefined when there is no move to make, and in a review until one is chosen. */
  readonly rank?: string;
  /** The target that is being previewed. */
  readonly aim?: string;
  readonly needsSecondTap: boolean;
  choose(rank: string): void;
  /** What makes a button into a target. */
  target(name: string): ButtonHTMLAttributes<HTMLButtonElement>;
}

export function useSwap({ frame, isLive, play, suggested, choosesSuggested }: IslandProps): Swap {
  const [chosen, choose] = useState<string>();
  const [aim, setAim] = useState<{ name: string; byTap?: boolean }>();
  const isTouch = useRef(false);
  useLayoutEffect(() => {
    const isSwap = choosesSuggested && suggested !== undefined && suggested !== 'pass';
    if (isSwap || !isLive) choose(isSwap ? suggested[0] : undefined);
    setAim(isSwap ? { name: suggested.slice(1) } : undefined);
  }, [frame.moves, choosesSuggested ? suggested : undefined]);

  const { hand } = frame.observation;
  const usual = isLive ? hand[0] : undefined;
  const rank = frame.legal.length === 0 ? undefined : (hand.find((each) => each === chosen) ?? usual);

  /** A press plays only the swap that is shown. Otherwise it shows one. */
  function press(name: string, isKey: boolean): void {
    if (rank === undefined) return;
    const byTap = !isKey && isTouch.current;
    const target = isKey ? aim?.name : name;
    // A mouse points at its target even where nothing is previewed. A finger cannot, so its first tap previews.
    const isShown = byTap ? aim?.byTap && aim.name === name : (aim?.name ?? name) === target;
    if (isShown) play?.(`${rank}${target}`);
    else setAim({ name, byTap });
  }

  const target: Swap['target'] = (name) => ({
    'aria-disabled': rank === undefined,
    'data-awaits-tap': (aim?.byTap && aim.name === name) || undefined,
    onPointerDown: ({ pointerType }) => {
      isTouch.current = pointerType !== 'mouse';
    },
    onPointerMove: ({ pointerType }) => pointerType === 'mouse' && aim?.name !== name && setAim({ name }),
    onPointerLeave: ({ pointerType }) => pointerType === 'mouse' && setAim(undefined),
    onFocus: ({ currentTarget }) => currentTarget.matches(':focus-visible') && setAim({ name }),
    onBlur: () => setAim((aimed) => (aimed?.name === name ? undefined : aimed)),
    onClick: ({ detail }) => press(name, detail === 0),
  });
  return { rank, aim: rank && aim?.name, needsSecondTap: aim?.byTap === true, choose, target };
}
