import { defineCommand } from '../flags/command.js';
import { jsonFlag } from '../flags/flags.js';
import { listing } from '../format/listing.js';
import { print, printJson } from '../format/output.js';

export default defineCommand({
  command: 'agents [name]',
  describe: 'List the built-in agents, with every option',
  builder: (yargs) =>
    yargs
      .positional('name', { type: 'string', describe: 'Only this agent, or the path of your own' })
      .option('json', jsonFlag)
      .example('$0 agents', '')
      .example('$0 agents plain-mcts --json', ''),
  async handler(args): Promise<void> {
    const { agentNames } = await import('../../catalog.js');
    const { definitionOf, findAgent } = await import('../../loading/agent-source.js');
    const { parseAgentSpec } = await import('../../loading/agent-spec.js');
    const agents = await Promise.all(
      (args.name === undefined ? agentNames : [args.name]).map(async (name) => {
        const definition = await definitionOf(await findAgent(parseAgentSpec(name), process.cwd()));
        const { summary = '', version = null, game = null, options = {} } = definition;
        return { name, summary, version, game, options };
      }),
    );
    if (args.json) return printJson({ agents });
    for (const { name, summary, game, options } of agents)
      print(`${listing(game ? `${name} (${game} only)` : name, summary, 'option', options)}\n`);
    print('Write an agent as [label=]kind[:option=value,...], such as deep=plain-mcts:iterations=5000.');
  },
});
