-- +goose Up
-- pg_restore leaves these two tables standing when it loads a dump that is older than they are.

CREATE TABLE IF NOT EXISTS site_history (
    only_row    BIGINT PRIMARY KEY CHECK (only_row = 1),
    born_at     BIGINT NOT NULL,
    restored_at BIGINT NOT NULL, -- 0 if it never was
    stamp       TEXT NOT NULL    -- on PostgreSQL, where this row was written. Every update must renew it
);

-- The numbers that a counter has passed over, since the history that a restore lost may have used them.
CREATE TABLE IF NOT EXISTS number_gaps (
    counter TEXT NOT NULL,
    scope   BIGINT NOT NULL, -- a contest or rush, or 0 for the whole site
    floor   BIGINT NOT NULL, -- new numbers are above it
    skipped BIGINT NOT NULL, -- how many up to the floor are unused
    PRIMARY KEY (counter, scope)
);

ALTER TABLE site ADD COLUMN address TEXT NOT NULL DEFAULT ''; -- of the node that started last
ALTER TABLE api_tokens ADD COLUMN unconfirmed BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE reports SET note = '' WHERE dismissed;
