/** At the table one press plays a move, and the next move may by then lie under a second click or a held key. */

/** Not every browser counts taps in a click's `detail`. */
const DOUBLE_TAP = { ms: 350, pixels: 30 };

function isGuarded({ target }: Event): boolean {
  return target instanceof Element && target.closest(':is(.table, .ending) button') !== null;
}

export function ignoreRepeatedPresses(): void {
  let isTouch = false;
  let previous: MouseEvent | undefined;
  const isDoubleTap = ({ timeStamp, clientX, clientY }: MouseEvent): boolean =>
    isTouch &&
    previous !== undefined &&
    timeStamp - previous.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(clientX - previous.clientX, clientY - previous.clientY) < DOUBLE_TAP.pixels;

  const onClick = (event: MouseEvent): void => {
    if (event.detail === 0) return;
    const isRepeat = event.detail > 1 || isDoubleTap(event);
    previous = event;
    if (isRepeat && isGuarded(event) && !(event.target as Element).closest('[data-awaits-tap]'))
      event.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
  addEventListener('pointerdown', ({ pointerType }) => {
    isTouch = pointerType !== 'mouse';
  });
  // A click would leave the focus on its button without showing it, for a later Enter to play.
  addEventListener('mousedown', (event) => isGuarded(event) && event.preventDefault());
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
}
