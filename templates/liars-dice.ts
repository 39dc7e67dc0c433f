/**
 * Liar's Dice with one die each. A bid claims that the two dice show at least so many of a face, and the highest
 * face is wild. Each bid is higher than the last, until a seat calls. It shows secret dice, and a game with no deck.
 */
import {
  definePlainGame,
  type HowToPlay,
  type ParameterSet,
  rollSecretly,
  type Secret,
  type ValuesOf,
} from 'deckhand/game';

const parameters = {
  sides: { type: 'integer', default: 6, min: 2, max: 12, summary: 'Faces of a die' },
} as const satisfies ParameterSet;

type Rules = ValuesOf<typeof parameters>;

interface State {
  dice: Secret[];
  /** As they are written: `bid:2x3` claims two threes. */
  bids: string[];
  called: boolean;
}

const moverOf = ({ bids }: State): number => bids.length % 2;

function readBid(bid: string): { quantity: number; face: number } {
  const [quantity, face] = bid.slice('bid:'.length).split('x').map(Number);
  return { quantity, face };
}

function legalMoves({ bids }: State, { sides }: Rules): string[] {
  const all = [1, 2].flatMap((quantity) =>
    Array.from({ length: sides }, (_, at) => `bid:${quantity}x${at + 1}`),
  );
  return bids.length === 0 ? all : [...all.slice(all.indexOf(bids[bids.length - 1]) + 1), 'call'];
}

function matches(die: Secret, face: number, { sides }: Rules): boolean {
  return die.value === face || die.value === sides;
}

/** How likely a bid is to be true, to a seat that knows only its own die. */
function likelihood(state: State, bid: string, rules: Rules): number {
  const { quantity, face } = readBid(bid);
  const needed = quantity - Number(matches(state.dice[moverOf(state)], face, rules));
  return [1, (face === rules.sides ? 1 : 2) / rules.sides, 0][needed];
}

/** The chance of winning if the game is settled on this move. */
function safety(state: State, move: string, rules: Rules): number {
  if (move !== 'call') return likelihood(state, move, rules);
  return 1 - likelihood(state, state.bids[state.bids.length - 1], rules);
}

function howToPlay({ sides }: Rules): HowToPlay {
  return {
    goal: 'Catch your rival in a false bid, or be called on a true one.',
    rules: [
      `Each player rolls one die of ${sides} sides, and sees only that one. The ${sides} is wild: it counts as any face.`,
      'A bid is a claim about both dice: bid:1x2 says that at least one of them shows a 2.',
      'In turn, bid a higher face or more dice than the last bid, or call it a lie.',
    ],
    ending:
      'A call ends the game, and the dice are shown. The bidder wins if the bid was true, and otherwise the caller does.',
    examples: [{ dice: [1, sides], caption: `The ${sides} is wild, so bid:2x1 is true.` }],
  };
}

export default definePlainGame({
  name: 'liars-dice',
  summary: 'Bid on what two hidden dice show, or call the last bid a lie.',
  howToPlay,
  parameters,
  players: 2,
  setup: (_cards: unknown, { sides }: Rules): State => ({
    dice: [0, 1].map((seat) => rollSecretly(sides).showTo(seat)),
    bids: [],
    called: false,
  }),
  toMove: moverOf,
  legalMoves,
  play(state: State, move: string): void {
    state.called = move === 'call';
    if (state.called) for (const die of state.dice) die.show();
    else state.bids.push(move);
  },
  ending: ({ called }: State): string | null => (called ? 'called' : null),
  endings: ['called'],
  score: (): number => 0,
  winners(state: State, rules: Rules): number[] {
    const { quantity, face } = readBid(state.bids[state.bids.length - 1]);
    const isTrue = state.dice.filter((die) => matches(die, face, rules)).length >= quantity;
    return [isTrue ? 1 - moverOf(state) : moverOf(state)];
  },
  greed: safety,
  // A rival's bid is likelier to be true than the dice alone would make it, so call with care.
  rateMove: (state: State, move: string, rules: Rules): number =>
    4 * safety(state, move, rules) ** (move === 'call' ? 3 : 1),
  draw: ({ dice, bids }: State): string => `  dice  ${dice.join(' ')}\n  bids  ${bids.join(' ') || '-'}`,
});
