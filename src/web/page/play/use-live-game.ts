import { useEffect, useRef, useState } from 'preact/hooks';
import type { Frame, LiveGame, MoveRequest } from '../../api.js';
import { ask, messageOf, statusOf } from '../server.js';
import { noteGame } from '../setup/start.js';

type Body = MoveRequest | Record<string, never>;

interface Shown {
  readonly game?: LiveGame;
  /** The frame before the last move of the log, unless the game was just loaded or taken back. */
  readonly before?: Frame;
  readonly error?: string;
  /** The server no longer has the game, so there is nothing to try again. */
  readonly isLost?: boolean;
}

export interface Live extends Shown {
  play(move: string, keepWaiting?: boolean): void;
  undo(): void;
  reload(): void;
}

/** Long enough to read the last move before the next is made, with more for a capture or a pick-up. */
function pauseMs({ log }: LiveGame): number {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return 0;
  return /captured|picked up|gave/.test(log.at(-1)?.text ?? '') ? 1700 : 850;
}

function following({ game: earlier, before }: Shown, game: LiveGame): Shown {
  const added = game.log.length - (earlier?.log.length ?? Number.NaN);
  return { game, before: added === 1 ? earlier?.frame : added === 0 ? before : undefined };
}

function sleep(ms: number): Promise<void> {
  return new Promise((wake) => (ms > 0 ? setTimeout(wake, ms) : wake()));
}

export function useLiveGame(id: string): Live {
  const [shown, setShown] = useState<Shown>({});
  const isBusy = useRef(false);
  const queue = useRef(Promise.resolve());
  const canUndo = useRef(false);
  const lastNews = useRef({ entries: -1, readBy: 0 });

  const request = async (action: string, body?: Body): Promise<void> => {
    try {
      const game = await ask<LiveGame>(`games/${encodeURIComponent(id)}${action}`, body);
      canUndo.current = game.canUndo;
      noteGame(id, game.outcome === null);
      // Agents think during the pause, and their waits, which leave nothing to read, are not held back.
      if (game.log.length !== lastNews.current.entries) {
        if (action === '/advance') await sleep(lastNews.current.readBy - performance.now());
        lastNews.current = { entries: game.log.length, readBy: performance.now() + pauseMs(game) };
      }
      setShown((earlier) => following(earlier, game));
    } catch (error) {
      const isLost = statusOf(error) === 404;
      if (isLost) noteGame(id, false);
      setShown((earlier) => ({ ...earlier, error: messageOf(error), isLost }));
    }
  };

  /** Requests go one after another, so that an undo during an agent's move is neither lost nor overtaken. */
  const send = (action: string, body?: Body): void => {
    isBusy.current = true;
    const sent = queue.current.then(async () => {
      // An undo that has waited its turn may find nothing left to take back.
      if (action !== '/undo' || canUndo.current) await request(action, body);
      isBusy.current = queue.current !== sent;
    });
    queue.current = sent;
  };

  const { game, error } = shown;
  useEffect(() => send(''), []);
  useEffect(() => {
    const isAgentsMove = game && game.frame.toMove !== null && game.frame.toMove !== game.seat;
    if (isAgentsMove && error === undefined && !isBusy.current) send('/advance', {});
  }, [shown]);

  return {
    ...shown,
    play: (move, keepWaiting) => {
      if (game && !isBusy.current) send('/move', { move, after: game.frame.moves, keepWaiting });
    },
    undo: () => send('/undo', {}),
    reload: () => send(''),
  };
}
