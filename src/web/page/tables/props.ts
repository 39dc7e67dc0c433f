import type { Frame, GameFacts, LogEntry } from '../../api.js';

export interface TableProps<Shown extends Frame = Frame> {
  readonly facts: GameFacts;
  readonly frame: Shown;
  /** The last move worth showing, and the frame before it if that is at hand. */
  readonly last?: LogEntry;
  readonly before?: Shown;
  /** The seat at the near side of the table. */
  readonly near: number;
  /** False in a review, where nothing can be played. */
  readonly isLive: boolean;
  /** Given only while the person may move. */
  readonly play?: (move: string, keepWaiting?: boolean) => void;
  /** The move of a hint, or in a review the adviser's. */
  readonly suggested?: string;
  /** Whether that move is also to be picked up and previewed, in place of what the person had chosen. */
  readonly choosesSuggested?: boolean;
  /** Said in place of whose move it is. Nobody is thinking then. */
  readonly status?: string;
}
