import type * as CliProgress from 'cli-progress';
import { requirePackage } from '../../core/packages.js';
import { duration } from '../../core/words.js';
import type { Progress } from '../../runs/progress.js';
import { count, note } from './output.js';

const SECONDS_BETWEEN_LINES = 10;

function describe({ played, total, gamesPerSecond, secondsLeft, sprt }: Progress): string {
  const rate = `${gamesPerSecond < 10 ? gamesPerSecond.toFixed(1) : count(Math.round(gamesPerSecond))}/s`;
  if (sprt) {
    const { llr, lower, upper } = sprt;
    return `${count(played)} games, ${rate}, LLR ${llr.toFixed(2)} (${lower.toFixed(2)}, ${upper.toFixed(2)})`;
  }
  return `${count(played)}/${count(total)} games, ${rate}${secondsLeft === null ? '' : `, ${duration(secondsLeft)} left`}`;
}

/** With a sequential test, the bar shows where the LLR stands between its bounds. */
function fraction({ played, total, sprt }: Progress): number {
  return sprt ? (sprt.llr - sprt.lower) / (sprt.upper - sprt.lower) : played / total;
}

/** A bar on a terminal, and a plain line now and then anywhere else. */
export class StatusLine {
  #bar: CliProgress.SingleBar | undefined;
  #lastLine = performance.now();

  show(share: number, text: () => string): void {
    if (process.stderr.isTTY) {
      if (this.#bar === undefined) {
        const { SingleBar } = requirePackage<typeof CliProgress>('cli-progress');
        this.#bar = new SingleBar({
          format: '[{bar}] {text}',
          barsize: 24,
          clearOnComplete: true,
          linewrap: true,
        });
        this.#bar.start(1, 0, { text: text() });
      }
      this.#bar.update(share, { text: text() });
    } else if (performance.now() - this.#lastLine > 1000 * SECONDS_BETWEEN_LINES) {
      this.#lastLine = performance.now();
      note(text());
    }
  }

  /** A line that stays, above the bar. */
  say(text: string): void {
    this.clear();
    note(text);
  }

  /** Takes the bar off the screen. The next `show` brings it back. */
  clear(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}

export function showGames(line: StatusLine, progress: Progress): void {
  line.show(fraction(progress), () => describe(progress));
}
