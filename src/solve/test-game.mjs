// Kuhn poker as a user might write it: object states, no information keys, and move codes that are handed out
// as moves are first seen, so that they differ between threads.

const deck = [0, 1, 2];
const ORDERS = ['012', '021', '102', '120', '201', '210'];

function create({ bet }) {
  const names = [];
  const code = (name) => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  const over = ({ moves }) => moves.length > 1 && moves.at(-1) !== 'bet';
  const reward = ({ cards, moves }, seat) => {
    if (moves.at(-1) === 'fold') return (moves.length - 1) % 2 === seat ? -1 : 1;
    return Math.sign(cards[seat] - cards[1 - seat]) * (moves.includes('call') ? 1 + bet : 1);
  };
  const copy = ({ cards, moves }, into) => Object.assign(into, { cards: [...cards], moves: [...moves] });
  return {
    players: 2,
    rewards: { kind: 'chips', min: -1 - bet, max: 1 + bet },
    deck,
    cardNames: ['J', 'Q', 'K'],
    maxMoves: 2,
    moveCodes: 8,
    newState: () => ({}),
    deal: (state, cards) => copy({ cards, moves: [] }, state),
    copy,
    toMove: (state) => (over(state) ? -1 : state.moves.length % 2),
    legalMoves({ moves }, out) {
      const legal = moves.at(-1) === 'bet' ? ['fold', 'call'] : ['check', 'bet'];
      out.set(legal.map(code).sort());
      return 2;
    },
    apply: (state, move) => state.moves.push(names[move]),
    score: () => 0,
    reward,
    ending: (state) => (over(state) ? 'done' : null),
    conceal: ({ cards, moves }, seat, into) =>
      copy({ cards: cards.map((card, at) => (at === seat ? card : null)), moves }, into),
    sample({ cards, moves }, random, into) {
      const unseen = deck.filter((card) => !cards.includes(card));
      random.shuffle(unseen);
      copy({ cards: cards.map((card) => card ?? unseen.pop()), moves }, into);
    },
    observe: ({ cards }, seat) => ({ seat, card: cards[seat] }),
    cards: ({ cards }) => [...cards],
    formatMove: (move) => names[move],
    parseMove: (text) => (names.includes(text) ? names.indexOf(text) : undefined),
    deals: () => ORDERS.map((order) => ({ deck: Array.from(order, Number), probability: 1 / 6 })),
  };
}

export default {
  name: 'own-kuhn',
  summary: '',
  version: 1,
  parameters: { bet: { type: 'integer', default: 1, min: 1, max: 5 } },
  create,
};
