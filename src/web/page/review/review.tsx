import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Review, Setup } from '../../api.js';
import { AgentField, agentsFor } from '../parts/agent-field.js';
import { Log } from '../parts/log.js';
import { Notice, Pending } from '../parts/notice.js';
import { RankedMoves } from '../parts/ranked-moves.js';
import { linkTo, type Query, withQuery } from '../route.js';
import { useFetched } from '../server.js';
import { Table } from '../tables/table.js';
import { titleOf, valueName } from '../words.js';
import { Graph } from './graph.js';
import { Stepper } from './stepper.js';
import { useAdvice } from './use-advice.js';

const NOTE_DELAY_MS = 300;

interface Props {
  readonly query: Query;
  readonly setup: Setup;
}

function Reviewer({ query, setup, review }: Props & { review: Review }): VNode {
  const { file = '', place = '0', view = 'all', agent = setup.adviser } = query;
  const { frames, log, names, decisions, waitMove, outcome } = review;
  const [asked, go] = useState(Number(query.at) || 0);
  useEffect(() => go(Number(query.at) || 0), [query]);

  // Another seat's ranked moves would give away its hand, and so would a stop at its chances to interrupt.
  const maySee = (seat: number | null): boolean => view === 'all' || seat === Number(view);
  const wanted = decisions.filter((moves) => maySee(frames[moves].toMove));
  const stops = [...frames.keys()].filter((moves) => log[moves]?.move !== waitMove || wanted.includes(moves));
  const shown = stops.find((moves) => moves >= asked) ?? log.length;
  const told = log.slice(0, shown);
  const lastAt = told.findLastIndex(({ move }) => move !== waitMove);
  const { toMove } = frames[shown];

  const adviceState = useAdvice({ file, place: Number(place), agent }, wanted, shown);
  const advice = wanted.includes(shown) ? adviceState.answers.get(shown) : undefined;
  const link = (changes: Query): string => linkTo('review', { ...query, at: shown, ...changes });
  useEffect(() => {
    const { hash } = location;
    // Browsers refuse to rewrite the address as fast as a held key repeats.
    const timer = setTimeout(
      () => location.hash === hash && history.replaceState(null, '', link({})),
      NOTE_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [shown, query]);

  const withoutAdvice = (): string => {
    if (toMove === null) return outcome?.text ?? 'The game is over.';
    if (shown === log.length && !wanted.includes(shown)) return 'The record stops here.';
    if (!maySee(toMove))
      return `The choices of ${names[toMove]} would reveal hidden cards. Show all cards to see them.`;
    if (!wanted.includes(shown)) return 'There was only one legal move.';
    return adviceState.error === undefined ? 'Thinking…' : 'The adviser gave no answer.';
  };

  return (
    <div class="game-screen reviewing">
      <Table
        facts={review}
        frame={frames[shown]}
        before={frames[lastAt]}
        last={log[lastAt]}
        near={Number(view) || 0}
        isLive={false}
      />
      <aside>
        <h1>
          {titleOf(review.game)} <a href={linkTo('records', { file })}>record {place}</a>
        </h1>
        <Stepper stops={stops} shown={shown} go={go} />
        <div class="pair">
          <label class="field">
            Show
            <select
              value={view}
              onChange={(event) => location.replace(link({ view: event.currentTarget.value }))}
            >
              <option value="all">All cards</option>
              {names.map((name, seat) => (
                <option key={name} value={seat}>
                  What {name} saw
                </option>
              ))}
            </select>
          </label>
          <AgentField
            label="Adviser"
            agents={agentsFor(setup, review.game)}
            value={agent}
            set={(name) => location.replace(link({ agent: name }))}
          />
        </div>
        <Notice error={adviceState.error} retry={adviceState.retry} />
        <section class="panel">
          <h2>{valueName(review)}</h2>
          <Graph {...{ review, agent, adviceState, wanted, shown, go }} />
        </section>
        <section class="panel ranking">
          <h2>{toMove === null ? 'Outcome' : `Next move: ${names[toMove]}`}</h2>
          {advice ? (
            <RankedMoves facts={review} opinions={advice.opinions} played={log[shown]?.move} />
          ) : (
            <p class="muted">{withoutAdvice()}</p>
          )}
        </section>
        <Log facts={review} entries={told.filter(({ move }) => move !== waitMove)} />
      </aside>
    </div>
  );
}

export function ReviewScreen({ query, setup }: Props): VNode {
  const { file, place = '0', view = 'all' } = query;
  const review = useFetched<Review>(withQuery('review', { file, place, view }));
  // The old view stays until the new one arrives, so that the controls keep their focus.
  const latest = useRef<{ query: Query; review: Review }>(undefined);
  if (review.value) latest.current = { query, review: review.value };
  if (!latest.current || review.error !== undefined) return <Pending of={review} />;
  return <Reviewer setup={setup} {...latest.current} />;
}
