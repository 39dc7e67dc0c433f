// Chromium, for the tests that need a real browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = ['chromium', 'chromium-browser']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
const executablePath = process.env.DECKHAND_CHROMIUM || onPath;

/** Whether the tests of `subject` are to be skipped, which is then said aloud. */
export function skipsBrowser(subject) {
  const skip = executablePath === undefined && process.env.DECKHAND_REQUIRE_OPTIONAL !== '1';
  if (skip) process.stderr.write(`SKIPPED: ${subject}, because Chromium is not installed.\n`);
  return skip;
}

export async function launchBrowser() {
  if (executablePath === undefined) throw new Error('Chromium is neither on PATH nor in DECKHAND_CHROMIUM.');
  const { chromium } = await import('playwright-core');
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'];
  return chromium.launch({
    executablePath,
    args: ['--no-first-run', ...quiet.map((part) => `--disable-${part}`)],
  });
}

/** Runs in a report's page. Lists all that is cut off, needs scrolling sideways or prints over other text. */
export function layoutFaults() {
  const faults = [];
  for (const box of document.querySelectorAll('html, .scroll, .chart, pre'))
    if (box.scrollWidth > box.clientWidth) faults.push(`too wide: ${box.textContent.slice(0, 60)}`);
  for (const chart of document.querySelectorAll('.chart')) {
    const frame = chart.querySelector('svg')?.getBoundingClientRect();
    if (!frame) faults.push(chart.textContent);
    const texts = [...chart.querySelectorAll('text:not([opacity="0"])')].map((text) => ({
      text: text.textContent,
      box: text.getBoundingClientRect(),
    }));
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    for (const [at, { text, box }] of texts.entries()) {
      const isInside =
        shared(box, frame, 'left', 'right') > box.width - 1 &&
        shared(box, frame, 'top', 'bottom') > box.height - 1;
      if (text !== '' && (!isInside || text.includes('…'))) faults.push(`cut: ${text}`);
      for (const other of texts.slice(0, at))
        if (shared(box, other.box, 'left', 'right') > 2 && shared(box, other.box, 'top', 'bottom') > 2)
          faults.push(`overprinted: ${text} and ${other.text}`);
    }
  }
  return faults;
}
