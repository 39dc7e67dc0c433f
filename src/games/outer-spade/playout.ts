/**
 * Uniformly random play without listing moves. Most moves are `wait`, `end`, `draw` and `place`, which
 * are played here with the turn held in local variables. The rest go to the engine.
 */
import * as bits from '../../core/bits.js';
import { GAME_OVER, type Move } from '../../core/game.js';
import { Hand } from '../../core/hand.js';
import type { Random } from '../../core/random.js';
import type { Engine } from './engine.js';
import { At, Ending, Kind, Option, Slot, type State, Turn } from './layout.js';
import * as options from './options.js';
import * as transfers from './transfers.js';

// V8 checks an imported function at every call, but not a local constant.
const { countBits, lowestBit } = bits;
const { MOVE_OF_OPTION, rivalOf } = options;
const { play, receive, retire } = transfers;

export function playOut(engine: Engine, state: State, random: Random): void {
  while (state[At.Mover] >= 0) {
    const move = playSimpleMoves(engine, state, random);
    if (state[At.Ending] === Ending.None) engine.apply(state, move);
    else state[At.Mover] = GAME_OVER;
  }
}

/** Plays until the game ends or a move on the Outer Core is drawn, and returns that move unplayed. */
const playSimpleMoves = (engine: Engine, state: State, random: Random): Move => {
  const { players, fits, byTurn, idleLimit, windows, mustPlace } = engine;
  const rivals = players - 1;
  const pileEnd = state[At.PileEnd];
  let seat = state[At.Mover] & 7;
  let onTurn = state[At.OnTurn] & 7;
  let turn = state[At.Turn];
  let allowed = state[At.Allowed];
  let idleTurns = state[At.IdleTurns];
  /** The options that the Inner Core's top and the pile leave open. */
  let table = fits[state[At.Top] & 15] | (Option.Free ^ (state[At.PileTop] < pileEnd ? 0 : 1 << Option.Draw));
  let move: Move = Kind.Wait;
  for (;;) {
    const hand = At.Hands + (seat << 4);
    const held = state[hand + Hand.Held];
    // 1. In a window, a seat without an ace can only wait.
    if (seat !== onTurn) {
      const drawn = (held & 1) === 0 ? rivals : random.below(players);
      if (drawn < rivals) {
        move = Kind.Alien | rivalOf(seat, drawn);
        break;
      }
      seat = (seat + 1) & ((seat - rivals) >> 31) & 7;
      continue;
    }
    // 2. On turn, draw among the options and then the rivals to aim at.
    let open = allowed & (held | (held << Option.Cover) | Option.Free);
    if (mustPlace !== 0 && (open & Option.AnyPlace) !== 0) open &= ~(1 << Option.End);
    const plain = countBits(open);
    const drawn = random.below((plain + (open === 0 ? rivals : rivals & (0 - (held & 1)))) | 0);
    if (drawn >= plain) {
      move = (plain === 0 ? Kind.Give : Kind.Alien) | rivalOf(seat, drawn - plain);
      break;
    }
    // The first two steps have no branch.
    open &= open - ((0 - drawn) >>> 31);
    open &= open - ((1 - drawn) >>> 31);
    for (let skip = drawn; skip > 2; skip--) open &= open - 1;
    const option = lowestBit(open);
    // 3. Play it.
    if (option === Option.End) {
      idleTurns = (idleTurns + 1) & ((turn - 1) >> 31);
      turn = 0;
      onTurn = (onTurn + 1) & ((onTurn - rivals) >> 31) & 7;
      if (idleTurns === idleLimit) {
        state[At.Ending] = Ending.Idle;
        break;
      }
    } else if (option === Option.Draw) {
      receive(state, hand, state[state[At.PileTop]++ & Slot.Last]);
      turn |= Turn.Drawn;
      if (state[At.PileTop] === pileEnd) table &= ~(1 << Option.Draw);
    } else if (option < Option.End) {
      play(state, hand, option);
      retire(state, option);
      state[At.Top] = option;
      table = (table & Option.Free) | fits[option];
      turn = (turn + (1 << Turn.PlacedShift)) | 0;
      if (state[At.Ending] !== Ending.None) break;
    } else {
      move = MOVE_OF_OPTION[option];
      break;
    }
    allowed = byTurn[turn & (Turn.Words - 1)] & table;
    seat = (onTurn + windows) & ((onTurn + windows - players) >> 31) & 7;
  }
  state[At.Mover] = seat;
  state[At.OnTurn] = onTurn;
  state[At.Turn] = turn;
  state[At.Allowed] = allowed;
  state[At.IdleTurns] = idleTurns;
  return move;
};
