import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { Heap } from '../../../dist/src/net/kernels/heap.js';

const WORDS = 30_000;
const FILL = `import { parentPort, workerData } from 'node:worker_threads';
  import { Heap } from '${pathToFileURL('dist/src/net/kernels/heap.js')}';
  const heap = new Heap(workerData.memory);
  parentPort.postMessage(Array.from({ length: 200 }, () => {
    const address = heap.allocate(${WORDS});
    heap.floats[address / 4 + ${WORDS - 1}] = heap.ints[address / 4] = workerData.mark;
    return address;
  }));`;

test('threads that grow one memory at the same time each get room of their own, and lose no write', async () => {
  const heap = new Heap();
  const script = new URL(`data:text/javascript,${encodeURIComponent(FILL)}`);
  const marks = [1, 2, 3];
  const replies = await Promise.all(
    marks.map((mark) =>
      once(new Worker(script, { workerData: { memory: heap.memory, mark }, execArgv: [] }), 'message'),
    ),
  );
  heap.refresh();
  const found = replies.map(([addresses]) => [
    ...new Set(
      addresses.flatMap((address) => [heap.ints[address / 4], heap.floats[address / 4 + WORDS - 1]]),
    ),
  ]);
  expect(found).toEqual(marks.map((mark) => [mark]));
});

test('more than the memory can hold is refused with what to lower', () => {
  expect(() => new Heap().allocate(2 ** 29)).toThrow('need over 2 GB');
});
