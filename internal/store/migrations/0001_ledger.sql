-- +goose Up
CREATE TABLE site (
    only_row BIGINT PRIMARY KEY CHECK (only_row = 1),
    id       TEXT NOT NULL,
    secret   TEXT NOT NULL
);

-- A partition's watermark: its newest committed entry, and the epoch whose journal may extend it.
CREATE TABLE partitions (
    name     TEXT PRIMARY KEY,
    epoch    BIGINT NOT NULL DEFAULT 1,
    seq      BIGINT NOT NULL DEFAULT 0,
    head     TEXT NOT NULL DEFAULT '',
    resident BOOLEAN NOT NULL DEFAULT TRUE -- false once it has left Redis
);

-- Every committed write: its receipt, the audit trail and the source of replays.
CREATE TABLE entries (
    part        TEXT NOT NULL,
    seq         BIGINT NOT NULL,
    id          TEXT NOT NULL,
    kind        TEXT NOT NULL,
    at          BIGINT NOT NULL,
    data        TEXT NOT NULL,
    actor       TEXT NOT NULL,    -- the operator, if the audit log shows this entry
    request     TEXT NOT NULL,    -- the request key, the client's or ours
    fingerprint TEXT NOT NULL,    -- of the request's body, if the key is the client's
    ticket      TEXT NOT NULL,    -- the captcha that it spent
    amends      BOOLEAN NOT NULL, -- it bypassed the journal, so no replay can cross it
    PRIMARY KEY (part, seq)
);
CREATE INDEX entries_by_request ON entries (request) WHERE fingerprint <> '';
CREATE INDEX entries_by_operators ON entries (part, seq) WHERE actor <> '';
