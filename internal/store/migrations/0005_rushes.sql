-- +goose Up
CREATE TABLE rushes (
    id              BIGINT PRIMARY KEY,
    title           TEXT NOT NULL,
    opens_at        BIGINT NOT NULL,
    closes_at       BIGINT NOT NULL,
    time_zone       TEXT NOT NULL,
    captcha         TEXT NOT NULL,
    entry           TEXT NOT NULL,
    confirm         TEXT NOT NULL,
    review          BOOLEAN NOT NULL,
    hold_seconds    BIGINT NOT NULL,
    wait_seconds    BIGINT NOT NULL,
    review_seconds  BIGINT NOT NULL,
    premium_pattern TEXT NOT NULL,
    payment_instructions TEXT NOT NULL,
    state           TEXT NOT NULL,
    stock           BIGINT NOT NULL DEFAULT 0, -- the version of the released plates
    next_release_at BIGINT NOT NULL DEFAULT 0,
    free            BIGINT NOT NULL DEFAULT 0 CHECK (free >= 0),
    held            BIGINT NOT NULL DEFAULT 0 CHECK (held >= 0),
    sold            BIGINT NOT NULL DEFAULT 0 CHECK (sold >= 0),
    waiting         BIGINT NOT NULL DEFAULT 0,
    cases           BIGINT NOT NULL DEFAULT 0,
    refunds         BIGINT NOT NULL DEFAULT 0,
    last_ticket     BIGINT NOT NULL DEFAULT 0,
    last_event      BIGINT NOT NULL DEFAULT 0,
    -- A plate is on its tier's dealing list while its turn is past this one.
    normal_dealt    BIGINT NOT NULL DEFAULT 0,
    premium_dealt   BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE rush_plates (
    rush       BIGINT NOT NULL,
    identity   TEXT NOT NULL,
    label      TEXT NOT NULL,
    line       BIGINT NOT NULL,  -- the order of import
    id         BIGINT,           -- null until it is released
    release_at BIGINT NOT NULL,
    tier       TEXT NOT NULL,
    tier_given BOOLEAN NOT NULL, -- by the sheet, so the pattern does not count
    turn       BIGINT,           -- null while it is the id: the plate has not rejoined its list
    PRIMARY KEY (rush, identity),
    UNIQUE (rush, id)
);

CREATE TABLE rush_holds (
    rush          BIGINT NOT NULL,
    id            BIGINT NOT NULL,
    plate         BIGINT NOT NULL,
    person        TEXT NOT NULL,
    name          TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    state         TEXT NOT NULL,
    changed_at    BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL, -- zero if its clock never started
    reason        TEXT NOT NULL,
    reference     TEXT NOT NULL,
    late          BOOLEAN NOT NULL,
    reviewer      TEXT NOT NULL,
    lease_ends_at BIGINT NOT NULL, -- zero unless a clerk has the case
    place         BIGINT NOT NULL, -- the seq of its last change, negated to put a case at the head of the queue
    PRIMARY KEY (rush, id)
);
CREATE UNIQUE INDEX rush_one_holder ON rush_holds (rush, plate) WHERE state IN ('review', 'held', 'sold');
CREATE UNIQUE INDEX rush_one_plate ON rush_holds (rush, person) WHERE state IN ('review', 'held', 'sold');
CREATE INDEX rush_ended_holds ON rush_holds (rush, person, place) WHERE state NOT IN ('review', 'held', 'sold');

-- What happened to each hold. Webhooks are delivered from it, in order of id.
CREATE TABLE rush_events (
    rush       BIGINT NOT NULL,
    id         BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    at         BIGINT NOT NULL,
    hold       BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    reference  TEXT NOT NULL,
    reason     TEXT NOT NULL,
    actor      TEXT NOT NULL,
    PRIMARY KEY (rush, id)
);

CREATE TABLE rush_deposits (
    rush      BIGINT NOT NULL,
    reference TEXT NOT NULL,
    hold      BIGINT NOT NULL,
    outcome   TEXT NOT NULL, -- the first answer, which a later cancellation does not change
    PRIMARY KEY (rush, reference)
);

CREATE TABLE rush_refunds (
    rush      BIGINT NOT NULL,
    reference TEXT NOT NULL,
    event     BIGINT NOT NULL,
    PRIMARY KEY (rush, reference),
    UNIQUE (rush, event)
);

CREATE TABLE rush_waits (
    rush    BIGINT NOT NULL,
    ticket  BIGINT NOT NULL,
    person  TEXT NOT NULL,
    name    TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (rush, ticket),
    UNIQUE (rush, person)
);

-- How many wait in each run of tickets, so that a position is found without counting the whole line.
CREATE TABLE rush_wait_blocks (
    rush    BIGINT NOT NULL,
    block   BIGINT NOT NULL,
    waiting BIGINT NOT NULL,
    PRIMARY KEY (rush, block)
);

CREATE TABLE rush_roster (
    rush     BIGINT NOT NULL,
    identity TEXT NOT NULL,
    person   TEXT NOT NULL,
    name     TEXT NOT NULL,
    code     TEXT NOT NULL,
    line     BIGINT NOT NULL,
    PRIMARY KEY (rush, identity),
    UNIQUE (rush, line)
);

-- A guest or account that has shown a roster person's code.
CREATE TABLE rush_passes (
    rush   BIGINT NOT NULL,
    caller TEXT NOT NULL,
    person TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (rush, caller)
);
CREATE INDEX rush_passes_by_person ON rush_passes (rush, person);

CREATE TABLE rush_webhooks (
    rush          BIGINT PRIMARY KEY,
    url           TEXT NOT NULL,
    secret        TEXT NOT NULL,
    delivered     BIGINT NOT NULL, -- the id of the last event that needs no more tries
    delivered_at  BIGINT NOT NULL DEFAULT 0,
    attempts      BIGINT NOT NULL DEFAULT 0,
    error         TEXT NOT NULL DEFAULT '',
    failed_at     BIGINT NOT NULL DEFAULT 0,
    retry_at      BIGINT NOT NULL DEFAULT 0,
    lease         TEXT NOT NULL DEFAULT '', -- one node delivers at a time
    lease_ends_at BIGINT NOT NULL DEFAULT 0
);
