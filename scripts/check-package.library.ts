// check-package.sh compiles and runs this beside the installed package.
import { tournament } from 'deckhand';

const { standings } = await tournament({
  game: 'rising-seas',
  agents: ['bot=./bot.ts:lead=2', 'greedy'],
  games: 20,
  out: 'by-library',
  signal: new AbortController().signal,
});

const bot = standings.find(({ agent }) => agent === 'bot');
if (bot?.games !== 20 || bot.forfeits !== 0) throw new Error(`the bot did not play: ${JSON.stringify(bot)}`);
