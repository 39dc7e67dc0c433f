/** A button gets a key by naming it in `aria-keyshortcuts`, so keys and buttons cannot disagree. */

const TEN_KEYS = ['1', '0'];

/** Presses the key's button. If several share the key, moves the focus to the next of them instead. */
export function press(key: string): boolean {
  const buttons = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].filter(
    (button) =>
      button.getAttribute('aria-keyshortcuts') === key && button.getAttribute('aria-disabled') !== 'true',
  );
  if (buttons.length === 1) buttons[0].click();
  else buttons[(buttons.indexOf(document.activeElement as HTMLElement) + 1) % buttons.length]?.focus();
  return buttons.length > 0;
}

/** For a table where one press plays a move: the next move may by then lie under a second click, or a held key. */
export const ONE_PRESS = {
  onClickCapture(event: MouseEvent): void {
    if (event.detail > 1) event.stopPropagation();
  },
  onKeyDownCapture(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  },
};

export function listenForShortcuts(): void {
  addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const isCharacter = event.key.length === 1;
    // A key that is held down may step through a review, but must not play move after move.
    if (isCharacter && event.repeat) return;
    const key = isCharacter ? event.key.toUpperCase() : event.key;
    if (press(key) || (TEN_KEYS.includes(key) && press('T'))) event.preventDefault();
  });
}
