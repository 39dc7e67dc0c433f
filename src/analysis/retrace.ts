/** The pool's task that puts one agent through a recorded game. */

import { causeOf } from '../core/fault.js';
import type { Card } from '../core/game.js';
import { SeatView } from '../core/view.js';
import { userFrames } from '../loading/modules/import.js';
import { Activity } from '../match/journal.js';
import { checkedPlayer } from '../match/match.js';
import type { Plan } from '../match/plan.js';
import { Referee } from '../match/referee.js';
import type { WorkerContext } from '../workers/pool/context.js';

export interface Trail {
  readonly plan: Plan;
  readonly deck: Card[];
  readonly moves: readonly string[];
  readonly seat: number;
  readonly seed: number;
}

export interface Retraced {
  /** How many of the record's moves had been played when the agent failed, departed or got through. */
  readonly played: number;
  /** What the agent chose there. */
  readonly move?: string;
  readonly cause?: string;
  readonly trace?: readonly string[];
}

/** Asks the plan's first agent at each of the seat's turns, until it fails or leaves the record. */
export async function retrace(
  place: WorkerContext,
  { plan, deck, moves, seat, seed }: Trail,
): Promise<Retraced> {
  const { variant, journal } = place;
  const { game } = variant;
  const agent = await place.agent(0);
  const referee = new Referee(plan, variant);
  const view = new SeatView(game, seat);
  referee.startFrom(deck);
  let played = 0;
  try {
    journal.enter(seat);
    const player = checkedPlayer(await agent.create(seat, seed));
    for (; played <= moves.length; played++) {
      if (game.toMove(referee.state) === seat) {
        view.update(referee.state, referee.history);
        journal.enter(seat);
        const move = game.formatMove(referee.legalMove(referee.judge(await player.chooseMove(view))));
        if (move !== moves[played]) return { played, move };
      }
      if (played === moves.length) break;
      journal.enter(Activity.Refereeing);
      const choice = referee.judge(moves[played]);
      journal.noteMove(choice);
      referee.play(choice);
    }
    if (game.toMove(referee.state) < 0) {
      const { scores, rewards, ending } = referee.result();
      journal.enter(seat);
      await player.gameOver?.({ history: referee.history, scores, rewards, ending });
    }
    return { played };
  } catch (error) {
    return { played, cause: causeOf(error), trace: userFrames(error) };
  }
}
