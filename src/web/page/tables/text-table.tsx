import type { VNode } from 'preact';
import { Action } from '../parts/action.js';
import { Prompt } from './prompt.js';
import type { TableProps } from './props.js';

export function TextTable(table: TableProps): VNode {
  const { facts, frame, isLive, play, suggested } = table;
  return (
    <div class="table felt">
      <p class="seating">{facts.names.map((name, seat) => `Seat ${seat}: ${name}`).join(' · ')}</p>
      <pre class="board">{frame.board}</pre>
      <Prompt table={table} advice={play && 'Choose a move.'} />
      <div class="actions">
        {isLive &&
          frame.legal.map((move, at) => (
            <Action
              key={move}
              run={play && (() => play(move))}
              shortcut={at < 9 ? `${at + 1}` : undefined}
              suggested={move === suggested}
            >
              {move}
            </Action>
          ))}
      </div>
    </div>
  );
}
