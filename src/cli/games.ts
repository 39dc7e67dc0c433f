import { defineCommand, jsonFlag } from './command.js';
import { listing } from './listing.js';
import { print, printJson } from './output.js';

export default defineCommand({
  command: 'games [name]',
  describe: 'List the games, with every rule parameter',
  builder: (yargs) =>
    yargs
      .positional('name', { type: 'string', describe: 'Only this game' })
      .option('json', jsonFlag)
      .example('$0 games', '')
      .example('$0 games outer-spade --json', ''),
  async handler(args): Promise<void> {
    const { builtInGame, gameNames } = await import('../catalog.js');
    const definitions = await Promise.all(
      (args.name === undefined ? gameNames : [args.name]).map(builtInGame),
    );
    const games = definitions.map(({ name, summary, version, parameters }) => ({
      name,
      summary,
      version,
      parameters,
    }));
    if (args.json) return printJson({ games });
    for (const { name, summary, parameters } of games)
      print(`${listing(name, summary, 'rule', parameters)}\n`);
    print('Change a rule with --rule NAME=VALUE.');
  },
});
