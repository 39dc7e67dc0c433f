/** A connection to Redis that keeps trying, and says when it is down. The password is in no message. */
import { once } from 'node:events';
import type { ConnectionOptions } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import { codeOf, InputError, messageOf } from '../../core/errors.js';
import { shellWord } from '../../io/shell.js';

const USUAL_PORT = 6379;
const RETRY_MILLISECONDS = 500;
const CONNECT_MILLISECONDS = 5000;

export interface Address {
  /** For messages. */
  readonly shown: string;
  /** For commands to paste: `--redis` and the URL, without its password. */
  readonly flag: string;
  /** If the URL held one. */
  readonly passwordAdvice?: string;
  readonly options: RedisOptions & ConnectionOptions;
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    return part;
  }
}

export function parseAddress(text: string): Address {
  const typed = String(text).trim();
  const whole = typed.includes('://') ? typed : `redis://${typed}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  const isSound =
    url?.hostname &&
    /^(redis|valkey)s?:$/.test(url.protocol) &&
    /^\/?\d*$/.test(url.pathname) &&
    url.search + url.hash === '';
  // It is not quoted, since any part of a malformed URL may be the password.
  if (!url || !isSound)
    throw new InputError(
      'the Redis URL must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. In a password, write / # ? as %2F %23 %3F.',
    );
  const port = Number(url.port || USUAL_PORT);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const options = {
    ...{ host, port, db: Number(url.pathname.slice(1)), username: decoded(url.username) },
    password: decoded(url.password) ?? (process.env.DECKHAND_REDIS_PASSWORD || undefined),
    tls: url.protocol.endsWith('ss:') || url.protocol === 'valkeys:' ? {} : undefined,
    // Commands wait for the connection to come back, as BullMQ needs of its own.
    maxRetriesPerRequest: null,
    retryStrategy: (): number => RETRY_MILLISECONDS,
    connectTimeout: CONNECT_MILLISECONDS,
    keepAlive: CONNECT_MILLISECONDS,
  };
  const passwordAdvice = url.password ? 'Put the password in DECKHAND_REDIS_PASSWORD.' : undefined;
  url.password = '';
  return {
    shown: `${url.hostname}:${port}`,
    flag: `--redis ${shellWord(url.href)}`,
    passwordAdvice,
    options,
  };
}

const REFUSED_LOGIN = /^(WRONGPASS|NOAUTH|NOPERM)/;
const NO_SUCH_DATABASE = /DB index is out of range/;

/** Whether trying again cannot help. */
export function isWrongAddress(error: unknown): boolean {
  return [REFUSED_LOGIN, NO_SUCH_DATABASE].some((pattern) => pattern.test(messageOf(error)));
}

/** Of a reply, only the first word, since Redis may quote the command that it refuses. */
export function troubleOf(error: unknown): string {
  if (REFUSED_LOGIN.test(messageOf(error))) return 'it refuses the user name or the password';
  if (NO_SUCH_DATABASE.test(messageOf(error))) return 'it has no database of that number';
  return (
    codeOf(error) ??
    (error instanceof Error && error.name === 'ReplyError'
      ? error.message.split(/[ ,]/)[0]
      : messageOf(error))
  );
}

export class Link {
  readonly redis: Redis;
  /** Why it is down, while it is. */
  trouble: unknown = new Error('no answer');

  constructor(readonly address: Address) {
    this.redis = new Redis(address.options);
    this.redis.on('error', (error) => {
      this.trouble = error;
    });
    this.redis.on('ready', () => {
      if (!NO_SUCH_DATABASE.test(messageOf(this.trouble))) this.trouble = new Error('no answer');
    });
  }

  get isUp(): boolean {
    return this.redis.status === 'ready';
  }

  get complaint(): string {
    return `cannot reach Redis at ${this.address.shown}: ${troubleOf(this.trouble)}`;
  }

  /** Whether the first try succeeds. */
  firstTry(): Promise<boolean> {
    return once(this.redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MILLISECONDS) }).then(
      () => true,
      () => false,
    );
  }

  close(): void {
    this.redis.disconnect();
  }
}
