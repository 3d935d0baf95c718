import type * as Schema from "./schema.js";

export type * from "./schema.js";

/** @param url The site's address, such as "https://vote.example.org". */
export function createClient(url: string, options?: ClientOptions): Client;

export interface ClientOptions {
  /** An API token, or a guest's or a session's. The client is then its owner alone. */
  token?: string;
  /** Where the guest and the session are kept: by default a page's `localStorage`, or else memory. */
  storage?: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  /** Never tries a WebSocket. */
  sseOnly?: boolean;
  onStatus?: (status: Status) => void;
}

/** Paths leave out `/api/v1`. Each call resolves with the answer's JSON, or throws an `ApiError`. */
export interface Client {
  get(path: `${string}.${"csv" | "xlsx"}`, options?: CallOptions): Promise<File>;
  get<P extends string>(path: P, options?: CallOptions): Promise<Answer<"GET", P>>;
  post: Write<"POST">;
  put: Write<"PUT">;
  patch: Write<"PATCH">;
  del<P extends string>(path: P, options?: CallOptions): Promise<Answer<"DELETE", P>>;
  /** The address of a path, for a link or an image. */
  apiUrl(path: string, query?: Query): string;

  /** Makes this browser a guest, unless it already is someone. */
  join(): Promise<void>;
  logIn(
    credentials: Schema.SignedLink | Schema.EmailCode | Schema.Credentials,
  ): Promise<Schema.Session>;
  logOut(): Promise<void>;

  /** Sends a vote, a claim or the like, with the answer to its event's captcha. */
  postWithCaptcha<P extends string>(
    path: P,
    body?: RequestBody<"POST", P>,
    options?: CaptchaOptions,
  ): Promise<Answer<"POST", P>>;
  /** Keeps a proof of work ready for an event, such as "/rushes/3", until the signal aborts. */
  prepareCaptcha(event: string, signal: AbortSignal): Promise<void>;

  /**
   * Follows a topic across reconnects, until the signal aborts. The first frame is a snapshot or
   * an error, unless a `cursor` says what you already have.
   */
  watch(
    topic: string,
    onFrame: (frame: TopicFrame) => void,
    options?: { signal?: AbortSignal; cursor?: string },
  ): void;
  status(): Status;

  /** Adds a frame with an event's page, such as "/contests/3", in which people take part. */
  embed(parent: Element, path: string, options?: EmbedOptions): HTMLIFrameElement;
}

export type Query = Record<string, string | string[] | number | boolean | null | undefined>;

export interface CallOptions {
  query?: Query;
  signal?: AbortSignal;
  /** A write's idempotency key. By default each write has a new one, which its retries share. */
  key?: string;
  /** Lifts the limit of 20 seconds on each attempt. */
  slow?: boolean;
}

export interface CaptchaOptions extends CallOptions {
  /** Shows a picture or a hosted widget, and resolves with its digits or its token. */
  ask?: (challenge: Schema.Challenge) => string | Promise<string>;
}

export interface EmbedOptions {
  /** Names the frame to screen readers. */
  title?: string;
  /** In pixels; 720 by default. */
  height?: number;
  /** A signed login from your server. */
  ssoToken?: string;
  /** Removes the frame. */
  signal?: AbortSignal;
}

export type Status = "idle" | "connecting" | "live" | "stale" | "offline";

export interface TopicFrame {
  topic: string;
  cursor?: string;
  /** Replaces your state. One may come at any time. */
  snapshot?: any;
  events?: any[];
  /** Ends the topic, until the client logs in or out or joins. */
  error?: { code: string; message: string };
}

/** The server's refusal, or with status 0 and code `network`, the lack of any answer. */
export class ApiError extends Error {
  code: Schema.ErrorCode | "network" | "unexpected";
  status: number;
  /** In seconds, or 0. */
  retryAfter: number;
  field?: string;
  values?: Record<string, string>;
  rows?: (Schema.Wording & { row: number })[];
  /** Sends the same request with the same key, after a failure that may pass. */
  again?: () => Promise<any>;
}

/** Whether the same request may work later. */
export function isTemporary(error: unknown): boolean;

/** A new idempotency key. */
export function newKey(): string;

/** What a route answers. A path that matches none has the type `any`. */
export type Answer<Method extends string, Path extends string> = Part<Method, Path, "answer">;
export type RequestBody<Method extends string, Path extends string> = Part<Method, Path, "body">;

type Write<Method extends string> = <P extends string>(
  path: P,
  body?: RequestBody<Method, P> | Blob,
  options?: CallOptions,
) => Promise<Answer<Method, P>>;

type Pattern<Route> = Route extends `${infer Before}{${string}}${infer After}`
  ? `${Before}${number}${Pattern<After>}`
  : Route;

type Match<Call> = {
  [Route in keyof Schema.Routes]: Call extends Pattern<Route> ? Schema.Routes[Route] : never;
}[keyof Schema.Routes];

type Part<Method extends string, Path extends string, Name extends string> = [
  Match<`${Method} ${Path}`>,
] extends [infer Found]
  ? [Found] extends [never]
    ? any
    : Found extends Record<Name, infer Shape>
      ? Shape
      : any
  : never;
