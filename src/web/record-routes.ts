/** The routes that list, show and analyse the folder's records. */

import { Hono } from 'hono';
import { z } from 'zod';
import { Episode } from '../core/episode.js';
import { InputError } from '../core/errors.js';
import { GAME_OVER } from '../core/game.js';
import type { Advice, AdviceRequest, RecordList } from './api.js';
import type { Services } from './live-routes.js';
import { bodyOf, queryOf, WHOLE, WHOLE_TEXT } from './request.js';
import { reviewOf, summaryOf } from './review.js';

/** That of `deckhand analyze`, so that the two agree. */
const ANALYSIS_SEED = 1;

const LIST = z.object({ file: z.string(), from: WHOLE_TEXT.default(0) });
const REVIEW = z.object({
  file: z.string(),
  place: WHOLE_TEXT,
  view: z.union([z.literal('all'), WHOLE_TEXT]),
});
const ADVICE: z.ZodType<AdviceRequest> = z.object({
  file: z.string(),
  place: WHOLE,
  moves: WHOLE,
  agent: z.string(),
});

export function recordRoutes({ catalog, client, archive }: Services): Hono {
  return new Hono()
    .get('/files', async (context) => context.json(await archive.files()))
    .get('/records', async (context) => {
      const { file, from } = queryOf(context, LIST);
      const { entries, more } = await archive.page(file, from);
      const records = entries.map((entry, at) =>
        'error' in entry ? { ...entry, place: from + at } : summaryOf(entry, from + at),
      );
      return context.json({ records, more } satisfies RecordList);
    })
    .get('/review', async (context) => {
      const { file, place, view } = queryOf(context, REVIEW);
      return context.json(reviewOf(await archive.record(file, place), view));
    })
    .post('/advice', async (context) => {
      const { file, place, moves, agent } = await bodyOf(context, ADVICE);
      const entry = await archive.record(file, place);
      const { variant, deal, record } = entry;
      const seat = Episode.of(variant.game, deal, entry.moves.slice(0, moves)).toMove;
      if (moves > record.moves.length || seat === GAME_OVER)
        throw new InputError(`nobody is to move after ${moves} moves.`);
      const position = {
        source: catalog.game(record.game).source,
        variant,
        deal,
        moves: record.moves.slice(0, moves),
        seed: ANALYSIS_SEED,
      };
      const { opinions } = await client.ask('consult', catalog.agent(agent), position);
      return context.json({ seat, opinions } satisfies Advice);
    });
}
