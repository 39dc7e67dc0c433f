/**
 * The features in words, in the order of their layouts. A *threat* is a place where a held card would capture, and a
 * *set-up* one where two held cards would.
 */
import { amount, detail, type FeatureLabel, type FeatureLabels, flag, steps } from '../../core/labels.js';

const STANDING = [
  amount('lead', 'your lead in cards is #', 12),
  detail('lead_sign', 'one-hot: behind, level, ahead', 3),
  detail('lead_steps', 'the lead in steps of three cards, one-hot', 11),
  amount('moves_left', '# more quiet move(s) would end the game', 30),
  detail('moves_left_steps', 'the same, one-hot', 10),
  flag('has_last_move', 'you would make the last of the quiet moves'),
  flag('rival_passed', 'the rival has just passed'),
  amount('face_down', 'the island has # face-down card(s)', 16),
  detail('face_down_steps', 'the same, one-hot', 8),
  detail('table', "the island's cards, divided by 32"),
  detail('shore', "the shore's cards, divided by 20"),
];

const LINKS = detail('links', 'the links on the shore, divided by 8');
const SECRETS = [
  amount('own_secrets', 'you hold # card(s) that the rival does not know', 2),
  amount('rival_secrets', 'the rival holds # card(s) that you do not know', 2),
];
const RIVAL_HAND = [
  flag('rival_one_rank', 'the rival holds only one rank'),
  flag('rival_linked_ranks', "the rival's cards link"),
];
const COMMUNAL = amount('communal_ranks', 'the communal cards have # rank(s)', 3);
const RULES = detail('rules', 'how the rules differ from the defaults', 8);
const QUIET = [
  detail('exchange', 'it takes a communal card'),
  detail('pass', 'it is a pass'),
  flag('same_rank', 'it swaps a card for its own rank'),
  flag('plays_secret', 'it gives up a card that the rival did not know'),
];
const CAPTURE = [
  detail('capture', 'it captures'),
  amount('haul', 'it takes # card(s)', 8),
  flag('takes_lead', 'it takes the lead'),
  flag('trails', 'it captures but leaves you behind'),
  amount('turns_up', 'it turns up # card(s)', 4),
  detail('face_down_left', 'the face-down cards that a capture leaves, divided by 16'),
];
const ENDS = [
  flag('wins', 'it wins the game'),
  flag('draws', 'it ends the game in a draw'),
  flag('loses', 'it loses the game'),
];

/** How each seat is said to have something: now, or after a move. */
interface Wording {
  readonly own: string;
  readonly rival: string;
  readonly when: string;
}

const NOW: Wording = { own: 'you have', rival: 'the rival has', when: 'now' };
const AFTER: Wording = { own: 'it leaves you', rival: 'it leaves the rival', when: 'after it' };

const counted = (name: string, has: string, what: string): FeatureLabel[] => [
  flag(name, `${has} a ${what}`),
  flag(`more_${name}s`, `${has} more than one ${what}`),
];
const openRanks = ({ when }: Wording): FeatureLabel =>
  amount('open_ranks', `# rank(s) would capture ${when}`, 4);
const toCommunal = ({ when }: Wording): FeatureLabel =>
  flag('open_to_communal', `a communal card would capture ${when}`);
const mayCapture = ({ when }: Wording): FeatureLabel =>
  flag('rival_may_capture', `an unknown card of the rival might capture ${when}`);
const ownHand = ({ own }: Wording): FeatureLabel[] => [
  flag('one_rank', `${own} only one rank`),
  flag('linked_ranks', `${own} two cards that link`),
  flag('near_ranks', `${own} two cards that one rank would join`),
  flag('shares_rank', `${own} a rank that the rival holds`),
];

function outlook(wording: Wording): FeatureLabel[] {
  const { own, rival } = wording;
  return [
    ...counted('rival_threat', rival, 'capture'),
    flag('rival_fork', `${rival} two captures that one swap cannot stop`),
    mayCapture(wording),
    ...counted('threat', own, 'threat to capture'),
    flag('fork', `${own} two threats that one swap cannot stop`),
    openRanks(wording),
    detail('open_windows', 'the places where some rank would capture, divided by 4'),
    toCommunal(wording),
    detail('open_to_shore', 'the ranks on the shore that would capture, divided by 4'),
    ...counted('set_up', own, 'set-up'),
    ...counted('safe_set_up', own, 'set-up that the rival cannot use'),
    flag('set_up_beside_threat', `${own} a threat and, elsewhere, a safe set-up`),
    ...counted('rival_set_up', rival, 'set-up'),
    ...counted('rival_safe_set_up', rival, 'set-up that you cannot use'),
    flag('rival_counters', `${rival} a safe set-up that breaks your threat`),
    detail(
      'communal_set_ups',
      "set-ups of a held and a communal card, yours and then the rival's, divided by 8",
      2,
    ),
    ...ownHand(wording),
    ...RIVAL_HAND,
  ];
}

/** One future move, of the seat that `has` names. `later` tells apart those that come after the first two of their kind. */
function ply(
  prefix: string,
  has: string,
  threat: string,
  isThreatRead: boolean,
  isSetUpRead: boolean,
  later: string,
): FeatureLabel[] {
  const threats = [
    ...counted('threat', has, threat),
    flag('fork', `${has} a second ${threat}, far from the first`),
    detail('haul', `the cards of the best ${threat}, divided by 8`),
    flag('takes_lead', `${has} a ${threat} that would take the lead`),
    flag('flood_wins', `${has} a ${threat} that would flood the island and win`),
    flag('flood_loses', `${has} a ${threat} that would flood the island and lose`),
  ];
  const setUps = [
    ...counted('set_up', has, 'way to a chain in two swaps'),
    ...counted('safe_set_up', has, 'way to a chain in two swaps that the other seat cannot use'),
    flag('set_up_on_threat', `${has} a safe set-up at the place of a threat`),
    flag('set_up_beside_threat', `${has} a safe set-up away from a threat`),
  ];
  const named = (labels: FeatureLabel[], isRead: boolean): FeatureLabel[] =>
    labels.map(({ name, words, reading }) =>
      isRead ? { name: prefix + name, words, reading } : detail(prefix + name, `${later}, ${words}`),
    );
  return [...named(threats, isThreatRead), ...named(setUps, isSetUpRead)];
}

/** The moves alternate, beginning with those of the seat whose wording is `first`. */
function forecast(wording: Wording, plies: number, first: 'own' | 'rival'): FeatureLabel[] {
  const second = first === 'own' ? 'rival' : 'own';
  return [
    openRanks(wording),
    toCommunal(wording),
    mayCapture(wording),
    ...ownHand(wording),
    flag('links_to_rival', `${wording.own} a card that links to one of the rival's`),
    detail('shape', "what the island's shape gives a chain: at most, on average, and how often a flood", 3),
    ...Array.from({ length: plies }, (_, at) =>
      ply(
        `ply${at}_`,
        wording[at % 2 ? second : first],
        at === 0 ? 'capture' : 'threat to capture',
        at < 2,
        at === 2 || at === 3,
        `for move ${at + 1} from then`,
      ),
    ).flat(),
  ];
}

export const LABELS_V1: FeatureLabels = {
  position: [
    ...outlook(NOW),
    ...STANDING,
    LINKS,
    ...SECRETS,
    COMMUNAL,
    detail(
      'own_capture',
      'of your best capture: its cards, who then leads, whether it floods, and who then wins',
      4,
    ),
    detail('rival_capture', "the same of the rival's", 4),
    RULES,
  ],
  move: [
    ...outlook(AFTER),
    ...QUIET,
    amount('links_made', 'it makes # link(s)', 2),
    amount('links_broken', 'it breaks # link(s)', 2),
    ...CAPTURE,
    amount('rival_haul', 'the rival could take # card(s) after this capture', 8),
    flag('rival_floods', 'the rival could flood the island after this capture'),
    ...ENDS,
  ],
};

export const LABELS_V2: FeatureLabels = {
  position: [
    ...forecast(NOW, 6, 'own'),
    ...STANDING,
    detail('lead_of_table', "twice the lead, divided by the island's cards"),
    LINKS,
    ...SECRETS,
    ...RIVAL_HAND,
    COMMUNAL,
    steps('needed', 'the tide asks for a chain of # card(s)', 2, 6),
    steps('until_tide', 'the tide turns in # move(s)', 1, 6),
    steps('idle', 'the tide has run for # move(s)', 0, 10),
    RULES,
  ],
  move: [
    ...forecast(AFTER, 4, 'rival'),
    ...QUIET,
    amount('links_gained', "the shore's links change by #", 2),
    ...CAPTURE,
    ...ENDS,
  ],
};
