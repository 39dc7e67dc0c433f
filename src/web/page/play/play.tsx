import type { VNode } from 'preact';
import type { LiveGame } from '../../api.js';
import { Action } from '../parts/action.js';
import { Log } from '../parts/log.js';
import { Notice, Pending } from '../parts/notice.js';
import { RankedMoves } from '../parts/ranked-moves.js';
import { Table } from '../tables/table.js';
import { titleOf } from '../words.js';
import { Ending } from './ending.js';
import { Help } from './help.js';
import { useHint } from './use-hint.js';
import { type Live, useLiveGame } from './use-live-game.js';

function Game({ game, live, adviser }: { game: LiveGame; live: Live; adviser: string }): VNode {
  const { frame, seat, log, outcome, canUndo } = game;
  const hint = useHint(game);
  const isOwnMove = frame.toMove === seat;
  return (
    <div class="game-screen" data-moves={frame.moves}>
      <Table
        facts={game}
        frame={frame}
        before={live.before}
        last={log.at(-1)}
        near={seat}
        isLive
        play={isOwnMove ? live.play : undefined}
        suggested={hint.advice?.opinions[0]?.move}
      />
      <aside>
        <h1>{titleOf(game.game)}</h1>
        <Notice error={live.error} retry={live.reload} />
        {outcome ? (
          <Ending game={game} outcome={outcome} />
        ) : (
          <div class="actions">
            <Action run={isOwnMove && !hint.isAsked && hint.request} shortcut="H">
              Hint
            </Action>
            <Action run={canUndo && live.undo} shortcut="U">
              Undo
            </Action>
          </div>
        )}
        <Notice error={hint.error} />
        {hint.isAsked && (
          <section class="panel" aria-live="polite">
            <h2>Hint from {adviser}</h2>
            {hint.advice ? (
              <RankedMoves facts={game} opinions={hint.advice.opinions} />
            ) : (
              <p class="muted">Thinking…</p>
            )}
          </section>
        )}
        <Log facts={game} entries={log} />
        <Help game={game} />
      </aside>
    </div>
  );
}

export function Play({ id, adviser }: { id: string; adviser: string }): VNode {
  const live = useLiveGame(id);
  if (!live.game) return <Pending of={{ error: live.error, retry: live.reload }} />;
  return <Game game={live.game} live={live} adviser={adviser} />;
}
