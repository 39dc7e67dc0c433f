// check-package.sh compiles and runs this beside the installed package.
import { league, tournament } from 'deckhand';

const { standings } = await tournament({
  game: 'rising-seas',
  agents: ['bot=./bot.ts:lead=2', 'greedy'],
  games: 20,
  out: 'by-library',
  signal: new AbortController().signal,
});

const bot = standings.find(({ agent }) => agent === 'bot');
if (bot?.games !== 20 || bot.forfeits !== 0) throw new Error(`the bot did not play: ${JSON.stringify(bot)}`);

await league({ out: 'ladder', game: 'rising-seas', add: ['random', 'bot=./bot.ts:lead=2'], games: 10 });
const ladder = await league({ out: 'ladder', add: ['policy'] });
const weights = ladder.standings.reduce((sum, { nash }) => sum + nash, 0);
if (ladder.games !== 30 || Math.abs(weights - 1) > 1e-5)
  throw new Error(`the league did not play: ${JSON.stringify(ladder)}`);
