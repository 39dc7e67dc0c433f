/**
 * Crazy Eights. Play a card of the same suit or rank as the last, or an eight and name a suit. A seat that cannot
 * play draws until it can. It shows a reshuffle (`shuffle`), and what a forced draw proves of a hand (`lacks`).
 */
import {
  definePlainGame,
  type Hand,
  type HowToPlay,
  newHand,
  type ParameterSet,
  type PlainCard,
  shuffle,
  type ValuesOf,
} from 'deckhand/game';

const parameters = {
  players: { type: 'integer', default: 2, min: 2, max: 5, summary: 'Seats at the table' },
  handSize: { type: 'integer', default: 7, min: 1, max: 9, summary: 'Cards dealt to each seat' },
  reshuffles: {
    type: 'integer',
    default: 3,
    min: 0,
    max: 20,
    summary: 'Times that the played cards become a new pile',
  },
} as const satisfies ParameterSet;

type Rules = ValuesOf<typeof parameters>;

interface State {
  hands: Hand[];
  pile: PlainCard[];
  /** Its top is last. */
  played: PlainCard[];
  /** That of the top card, or the one that was named with an eight. */
  suit: string;
  reshuffles: number;
  /** In a row, by seats that could neither play nor draw. */
  passes: number;
  mover: number;
}

const SUITS = [...'cdhs'];

const isEight = (name: string): boolean => name[0] === '8';

function playableOn({ played, suit }: State): (name: string) => boolean {
  const rank = played[played.length - 1].name[0];
  return (name) => isEight(name) || name[0] === rank || name[1] === suit;
}

function canDraw({ pile, played, reshuffles }: State, rules: Rules): boolean {
  return pile.length > 0 || (played.length > 1 && reshuffles < rules.reshuffles);
}

/** A card is played as `7h`, and an eight as `8h>s`, which names spades. */
function legalMoves(state: State, rules: Rules): string[] {
  const playable = state.hands[state.mover].names(playableOn(state));
  if (playable.length === 0) return [canDraw(state, rules) ? 'draw' : 'pass'];
  return playable.some(isEight)
    ? playable.flatMap((name) => (isEight(name) ? SUITS.map((suit) => `${name}>${suit}`) : name))
    : playable;
}

function play(state: State, move: string, rules: Rules): void {
  const hand = state.hands[state.mover];
  if (move === 'draw' || move === 'pass') hand.lacks(playableOn(state));
  if (move === 'draw') {
    if (state.pile.length === 0) {
      state.pile = shuffle(state.played.splice(0, state.played.length - 1));
      state.reshuffles++;
    }
    hand.add(state.pile.pop() as PlainCard);
    return;
  }
  state.passes = move === 'pass' ? state.passes + 1 : 0;
  state.mover = (state.mover + 1) % rules.players;
  if (move === 'pass') return;
  state.played.push(hand.take(move.slice(0, 2)));
  state.suit = move.slice(-1);
}

/** Keep the eights, and leave a suit of which the hand has many. */
function rateMove({ hands, mover }: State, move: string): number {
  const left = hands[mover].names((name) => !isEight(name) && !move.startsWith(name));
  return left.filter((name) => name[1] === move.slice(-1)).length / 2 - (isEight(move) ? 4 : 0);
}

function howToPlay({ reshuffles }: Rules): HowToPlay {
  return {
    goal: 'Be the first to get rid of all your cards.',
    rules: [
      'Play a card of the same suit or rank as the last one played. An eight goes on anything, and you name the suit to follow.',
      'If you cannot play, draw until you can. If there is nothing to draw, pass.',
      reshuffles === 0
        ? 'The pile is never refilled.'
        : `When the pile runs out, the played cards are shuffled into a new one, at most ${reshuffles === 1 ? 'once' : `${reshuffles} times`}.`,
    ],
    ending: 'The game ends when a hand is empty, or when everyone passes in turn. The smallest hand wins.',
    examples: [
      { cards: ['5h', 'Kh', 'Kc', '8d'], caption: 'The same suit, then the same rank, then an eight.' },
    ],
  };
}

export default definePlainGame({
  name: 'crazy-eights',
  summary: 'Shed your hand by matching suit or rank. Eights are wild.',
  howToPlay,
  parameters,
  players: (rules: Rules): number => rules.players,
  deck: (): string[] => SUITS.flatMap((suit) => [...'23456789TJQKA'].map((rank) => rank + suit)),
  setup(pile: PlainCard[], { players, handSize }: Rules): State {
    const hands = Array.from({ length: players }, (_, seat) => newHand(seat, pile.splice(0, handSize)));
    const first = (pile.pop() as PlainCard).show();
    return { hands, pile, played: [first], suit: first.name[1], reshuffles: 0, passes: 0, mover: 0 };
  },
  toMove: (state: State): number => state.mover,
  legalMoves,
  play,
  ending({ hands, passes }: State): string | null {
    if (hands.some((hand) => hand.size === 0)) return 'out';
    return passes === hands.length ? 'blocked' : null;
  },
  endings: ['out', 'blocked'],
  endingSummaries: { out: 'A hand is empty.', blocked: 'Every seat passed in turn.' },
  score: ({ hands }: State, seat: number): number => hands[seat].size,
  lowScoreWins: true,
  winners({ hands }: State): number[] {
    const fewest = Math.min(...hands.map((hand) => hand.size));
    return [...hands.keys()].filter((seat) => hands[seat].size === fewest);
  },
  // `greedy` keeps its eights for last, and otherwise plays at random.
  greed: (_state: State, move: string): number => -Number(isEight(move)),
  rateMove,
  kindOf: (_state: State, move: string): string =>
    isEight(move) ? 'eight' : move.length === 2 ? 'match' : move,
  draw: ({ hands, pile, played, suit }: State): string =>
    [
      ...hands.map((hand, seat) => `  seat ${seat}  (${hand.size}) ${hand}`),
      `  top card ${played.at(-1)}, suit ${suit}, ${pile.length} in the pile`,
    ].join('\n'),
});
