/** What the page teaches of a game under some rules. */
import { z } from 'zod';
import type { HowToPlay } from '../core/commentary.js';
import { InputError } from '../core/errors.js';
import type { Variant } from '../core/game.js';
import type { Guide } from './api.js';

const HOW_TO_PLAY: z.ZodType<HowToPlay> = z.object({
  goal: z.string(),
  rules: z.array(z.string()),
  ending: z.string(),
  examples: z
    .array(
      z.object({
        caption: z.string(),
        cards: z.array(z.string().nullable()).optional(),
        dice: z.array(z.number()).optional(),
        marked: z.number().optional(),
      }),
    )
    .optional(),
});

export function guideOf({ definition: { name, summary }, game }: Variant): Guide {
  // Users' modules run without a type check.
  const { data = null, error } = game.howToPlay ? HOW_TO_PLAY.safeParse(game.howToPlay()) : {};
  if (error) {
    const [{ path, message }] = error.issues;
    throw new InputError(`howToPlay() of ${name} gave a wrong ${path.join('.') || 'answer'}. ${message}.`);
  }
  return { summary, drawing: game.commentary?.drawing ?? null, howToPlay: data };
}
