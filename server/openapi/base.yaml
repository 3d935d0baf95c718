openapi: 3.1.0
info:
  title: Hubbub
  version: "1"
  license: {name: MIT}
  description: |
    Live votes, plate rushes, rooms for questions and a feed. A 2xx answer to a write means that it is committed in SQL.

    Send a token as `Authorization: Bearer`; browsers use the cookie that logging in sets. A token that
    is no longer good counts as none. Each operation's `x-access` says who may use it: `anyone`;
    `identified` (a guest, user or API token); `person` (a guest or user); `logged_in` (any user);
    `user` (a member, which an `sso` or `email` person is not); `operator`; `admin`.
    An operator who is limited to `events` or a `duty` gets 403 `forbidden` outside them; `x-duties` names the duties that include an operation.
    With `?as=guest` on any route, or after a topic's name, a browser that has logged in is its guest again,
    or nobody if it never was one. Any other `as` is refused, and beside a bearer token it is ignored.
    Where cookies do not travel, the headers `Hubbub-Session` and `Hubbub-Guest` stand in for them, in requests and in answers.

    Every write accepts an `Idempotency-Key` header of up to 255 bytes; make it random. For 24 hours, a
    repeat of a success by the same identity gets the first answer, and another body gets 422
    `idempotency_key_reused`. After a 503 or a lost answer the write may still have taken effect, so
    send it again with the same key.

    A JSON body is one object of at most 256 KiB. An unknown field is refused.
servers: [{url: /api/v1}]
security: [{}, {bearer: []}, {cookie: []}]
paths:
  /ws:
    get:
      operationId: openWebSocket
      summary: Follow topics over a WebSocket
      description: 'Send `{"op":"subscribe","topic":"…","cursor":"…"}` and `{"op":"unsubscribe","topic":"…"}`. Each message is a Frame. Refusals: `not_upgrade`, `cross_origin`, `too_many_connections`, `draining`.'
      tags: [live]
      x-access: anyone
      parameters: [{$ref: '#/components/parameters/LiveToken'}]
      responses:
        "101": {description: The connection is open.}
        default: {$ref: '#/components/responses/Error'}
  /events:
    get:
      operationId: openEventStream
      summary: Follow topics as server-sent events
      description: 'Each `data:` line is a Frame, and each `id:` stands for all of the stream''s cursors. Refusals: `malformed_topic`, `too_many_topics`, `cross_origin`, `too_many_connections`, `draining`.'
      tags: [live]
      x-access: anyone
      parameters:
        - {name: topics, in: query, required: true, description: Names joined by commas., schema: {type: string}}
        - {name: cursor, in: query, description: Used when there is no Last-Event-ID., schema: {type: string}}
        - {$ref: '#/components/parameters/LiveToken'}
      responses:
        "200": {description: The stream., content: {text/event-stream: {schema: {$ref: '#/components/schemas/Frame'}}}}
        default: {$ref: '#/components/responses/Error'}
  /openapi.json:
    get:
      operationId: getOpenAPI
      summary: Read this description
      tags: [site]
      x-access: anyone
      responses:
        "200": {description: The document., content: {application/json: {schema: {type: object, required: [openapi, paths]}}}}
        default: {$ref: '#/components/responses/Error'}
  /qr:
    get:
      operationId: getQRCode
      summary: Draw the QR code of one of the site's pages
      tags: [site]
      x-access: anyone
      parameters: [{name: path, in: query, required: true, schema: {type: string, pattern: ^/}}]
      responses:
        "200": {description: The code., content: {image/svg+xml: {}}}
        default: {$ref: '#/components/responses/Error'}
  /viewers:
    get:
      operationId: countViewers
      summary: Count the viewers on all nodes
      description: The topic `viewers` sends the same as a new snapshot whenever it changes.
      tags: [site]
      x-access: operator
      responses:
        "200":
          description: The count, a second or two old.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ViewerCount'}
        default: {$ref: '#/components/responses/Error'}
  /site/check:
    get:
      operationId: checkSite
      summary: Recount SQL and compare Redis with it
      tags: [site]
      x-access: admin
      responses:
        "200":
          description: What differs; nothing, if all is well.
          content:
            application/json:
              schema:
                type: object
                required: [found, problems, compared, busy]
                properties:
                  found: {type: integer, description: How many problems there are.}
                  problems: {type: array, maxItems: 50, description: The first of them., items: {type: string}}
                  compared: {type: integer}
                  busy: {type: array, description: 'Partitions that were not compared, because their writes never paused.', items: {type: string}}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: hubbub_session}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer, minimum: 1}}
    Page: {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
    PerPage: {name: per_page, in: query, schema: {type: integer, minimum: 1, maximum: 1000}}
    DryRun: {name: dry_run, in: query, description: Preview and store nothing., schema: {type: boolean}}
    Encoding: {name: encoding, in: query, description: 'Overrides detection, such as `gbk`.', schema: {type: string}}
    Sheet: {name: sheet, in: query, description: The sheet of a workbook to read., schema: {type: string}}
    AuditBefore: {name: before, in: query, description: The id of the last entry seen., schema: {type: integer, minimum: 1}}
    AuditLimit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
  responses:
    Error:
      description: 400 malformed, 401 no identity, 403 not allowed, 404, 409 refused by state, 413 too large, 422 invalid value, 429 and 503 with Retry-After.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  schemas:
    Time: {type: string, format: date-time}
    Wording:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
        values: {type: object, additionalProperties: {type: string}}
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code: {type: string, minLength: 1}
            message: {type: string, minLength: 1}
            field: {type: string}
            values: {type: object, additionalProperties: {type: string}, description: 'What the message names, for a client with words of its own.'}
            rows:
              type: array
              items:
                allOf:
                  - {$ref: '#/components/schemas/Wording'}
                  - {type: object, required: [row], properties: {row: {type: integer}}}
    ViewerCount:
      type: object
      required: [nodes, connections, topics]
      properties:
        nodes: {type: integer}
        connections: {type: integer}
        topics: {type: object, description: 'By public topic, such as `contest:3`.', additionalProperties: {type: integer}}
    Frame:
      description: One of a snapshot, events or an error for a topic; or `{}`, the heartbeat.
      type: object
      properties:
        topic: {type: string}
        cursor: {type: string}
        snapshot: {type: object}
        events: {type: array, items: {type: object, required: [type], properties: {type: {type: string}}}}
        error: {$ref: '#/components/schemas/Wording'}
    ImportResult:
      type: object
      required: [imported, warnings, notes, columns, preview]
      properties:
        imported: {type: integer}
        warnings: {type: array, items: {type: string}}
        notes: {type: array, description: The warnings with their codes., items: {$ref: '#/components/schemas/Wording'}}
        columns: {type: array, items: {type: string}}
        preview: {type: array, items: {type: array, items: {type: string}}}
    Challenge:
      description: 'A captcha, good once. Answer `pow` as ALTCHA does, and `image` as `id:digits`; an image takes one guess. Answer `hosted` with the token of the provider''s widget; 503 `captcha_unavailable` means that it could not be checked.'
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [pow, image, hosted, none]}
        provider: {type: string, enum: [turnstile, hcaptcha, recaptcha]}
        site_key: {type: string}
        script_url: {type: string}
        expires_at: {$ref: '#/components/schemas/Time'}
        challenge:
          type: object
          required: [algorithm, challenge, maxNumber, salt, signature]
          properties:
            algorithm: {type: string}
            challenge: {type: string}
            maxNumber: {type: integer}
            salt: {type: string}
            signature: {type: string}
        id: {type: string}
        image: {type: string, description: A PNG as a data URL.}
        length: {type: integer}
    AuditLog:
      type: object
      required: [entries]
      properties:
        entries:
          type: array
          items:
            type: object
            required: [id, at, actor, action, details]
            properties:
              id: {type: integer}
              at: {$ref: '#/components/schemas/Time'}
              actor: {type: string}
              action: {type: string}
              details: {type: object}
