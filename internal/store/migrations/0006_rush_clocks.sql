-- +goose Up
-- Since when a rush's heartbeat has run without a gap. Zero while it needs none.
ALTER TABLE rushes ADD COLUMN beating_since BIGINT NOT NULL DEFAULT 0;
-- When a heartbeat last found that Redis and SQL both took a write, and how many have tried.
ALTER TABLE rushes ADD COLUMN alive_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rushes ADD COLUMN beats BIGINT NOT NULL DEFAULT 0;
-- The length of all outages. A wait or a review lease ends this much later than its row says.
ALTER TABLE rushes ADD COLUMN stopped_millis BIGINT NOT NULL DEFAULT 0;
-- Holds that end after the first time, and no later than the second, have yet to be extended for the last outage.
ALTER TABLE rushes ADD COLUMN outage_began_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rushes ADD COLUMN unextended_until BIGINT NOT NULL DEFAULT 0;

-- pg_restore of an older dump leaves newer tables standing.
DROP TABLE IF EXISTS rush_outages;
DROP TABLE IF EXISTS rush_bars;

CREATE TABLE rush_outages (
    rush     BIGINT NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (rush, ended_at)
);

-- People who took part in a rush, and could not claim just now.
CREATE TABLE rush_bars (
    rush   BIGINT NOT NULL,
    person TEXT NOT NULL,
    cause  TEXT NOT NULL,
    PRIMARY KEY (rush, person)
);

CREATE INDEX suspended_users ON users (id) WHERE suspended;
