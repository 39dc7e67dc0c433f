// Inputs of the release that now take more, and still all that they took. The line on the right must hold instead.
export const WIDENED = {
  'deckhand train --against [string]': 'deckhand train --against [array]',
  'type TrainOptions.against?: null | string | undefined':
    'type TrainOptions.against?: ReadonlyArray | null | string | undefined',
};
