export default {
  create: ({ seed, random }) => ({
    chooseMove: (view) => (seed % 4 === 0 ? 'resign' : random.pick(view.legalMoves)),
  }),
};
