/** Plays a policy file that `deckhand solve` wrote. */
import { readFileSync, statSync } from 'node:fs';
import {
  type Agent,
  decodeText,
  defineAgent,
  InputError,
  type LoadContext,
  type Move,
  type View,
} from 'deckhand/agent';

const FORMAT = 1;
const MAX_MIB = 64;
/** Room for probabilities typed as 0.33, 0.33, 0.33. They are scaled to add up to 1. */
const SUM_TOLERANCE = 0.0101;

/** Information key → move notation → probability. */
type Policy = Map<string, Map<string, number>>;
type Context = LoadContext<{ readonly policy: string }>;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function sortKeys(_: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'missing';
  return text.length > 100 ? `${text.slice(0, 97)}...` : text;
}

function readJson(path: string): unknown {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError(`${path} is not a file.`);
  if (stats.size > MAX_MIB * 2 ** 20) throw new InputError(`${path} is over the limit of ${MAX_MIB} MiB.`);
  const text = decodeText(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON, as \`deckhand solve\` writes it: ${(error as Error).message}`);
  }
}

function readChances(path: string, key: string, given: unknown): Map<string, number> {
  const chances = new Map(isRecord(given) ? Object.entries(given) : []);
  let sum = 0;
  for (const chance of chances.values())
    sum += typeof chance === 'number' && chance >= 0 ? chance : Number.NaN;
  if (Math.abs(sum - 1) <= SUM_TOLERANCE) return chances as Map<string, number>;
  throw new InputError(
    `in ${path}, ${show(key)} must give its moves numbers from 0 to 1 that add up to 1, not ${show(given)}.`,
  );
}

function readPolicy({ gameName, gameVersion, rules, options: { policy: path } }: Context): Policy {
  if (path === '') throw new InputError('name a file that `deckhand solve` wrote: solved:policy=FILE');
  const file = readJson(path);
  if (!isRecord(file) || !isRecord(file.policy))
    throw new InputError(`${path} holds no policy. Make one with \`deckhand solve\`.`);
  if (file.format !== FORMAT)
    throw new InputError(
      `the format of ${path} is ${show(file.format)}, but this release reads only the number ${FORMAT}.`,
    );
  if (file.game !== gameName)
    throw new InputError(`${path} is a policy for ${show(file.game)}, not for ${gameName}.`);
  if (file.version !== gameVersion)
    throw new InputError(
      `${path} is for version ${show(file.version)} of the rules of ${gameName}, which are now at ${gameVersion}. Solve again.`,
    );
  const solvedRules = isRecord(file.rules) ? file.rules : {};
  const other = Object.keys({ ...rules, ...solvedRules }).find((name) => rules[name] !== solvedRules[name]);
  if (other !== undefined) {
    const [there, here] = [solvedRules[other], rules[other]].map(show);
    throw new InputError(
      `the rule ${show(other)} is ${there} in ${path}, but ${here} here. Give the same rules, or solve again.`,
    );
  }
  return new Map(Object.entries(file.policy).map(([key, given]) => [key, readChances(path, key, given)]));
}

/** The same key as the solver's. */
function keyOf(view: View): string {
  const { game } = view;
  if (game.informationKey) return game.informationKey(view.state);
  const history = view.history.map(({ move }) => game.formatMove(move));
  return JSON.stringify([view.seat, view.observation, history], sortKeys);
}

function probabilities(policy: Policy, view: View): number[] {
  if (view.moveCount === 1) return [1];
  const key = keyOf(view);
  const chances = policy.get(key);
  if (chances === undefined)
    throw new InputError(`the policy has nothing for ${show(key)}. Solve the game again.`);
  const legal = view.legalMoves.map((move) => view.game.formatMove(move));
  if (legal.filter((move) => chances.has(move)).length < chances.size) {
    throw new InputError(
      `at ${show(key)} the policy has the moves ${show([...chances.keys()])}, but ${show(legal)} are legal.`,
    );
  }
  const weights = legal.map((move) => chances.get(move) ?? 0);
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

export default defineAgent({
  summary: 'Plays a policy that `deckhand solve` wrote.',
  version: 1,
  options: { policy: { type: 'file', default: '', summary: 'The policy file' } },
  load: readPolicy,
  create: ({ loaded: policy, random }): Agent => ({
    probabilities: (view: View): number[] => probabilities(policy, view),
    chooseMove: (view: View): Move => view.moveAt(random.weighted(probabilities(policy, view))),
  }),
});
