import { defineAgent } from 'deckhand/agent';

export default defineAgent({
  game: 'rising-seas',
  options: { lead: { type: 'integer', default: 3, min: 1, summary: 'Pass when this far ahead' } },
  create: ({ options, random }) => ({
    chooseMove: ({ observation: { scores, seat }, legalMoves }) =>
      scores[seat] - scores[1 - seat] >= options.lead ? 'pass' : random.pick(legalMoves),
  }),
});
