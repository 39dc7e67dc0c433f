// A server for tests, on a free port of loopback.
import { request } from 'node:http';
import { afterAll } from 'vitest';
import { serve } from '../../dist/src/web/server.js';
import { at, root } from '../test-harness.mjs';

export async function startServer({ folder = 'served', ...options } = {}) {
  const faults = [];
  const settings = { port: 0, workers: 1, moveTimeout: 30, baseDir: root, adviser: 'mcts:iterations=20' };
  const { url, close } = await serve({
    ...settings,
    onFault: (message) => faults.push(message),
    ...options,
    folder: at(folder),
  });
  afterAll(close);

  /** With a body, a POST. It is not `fetch`, which would not send the Host that it is given. */
  const call = (path, body, headers = {}) =>
    new Promise((resolve, reject) => {
      const method = body === undefined ? 'GET' : 'POST';
      const sent = { method, path, headers: { 'content-type': 'application/json', ...headers } };
      request(url, sent, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const isJson = response.headers['content-type']?.includes('json');
        resolve({
          status: response.statusCode,
          headers: response.headers,
          text,
          json: isJson ? JSON.parse(text) : undefined,
        });
      })
        .on('error', reject)
        .end(typeof body === 'object' ? JSON.stringify(body) : body);
    });
  return { url, call, faults };
}
