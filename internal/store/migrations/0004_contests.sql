-- +goose Up
CREATE TABLE contests (
    id                  BIGINT PRIMARY KEY,
    state               TEXT NOT NULL,
    title               TEXT NOT NULL,
    opens_at            BIGINT NOT NULL,
    closes_at           BIGINT NOT NULL,
    time_zone           TEXT NOT NULL,
    captcha             TEXT NOT NULL,
    voters              TEXT NOT NULL,
    votes_per_voter     BIGINT NOT NULL,
    votes_per_candidate BIGINT NOT NULL,
    period              TEXT NOT NULL,
    results             TEXT NOT NULL,
    final_of            BIGINT NOT NULL, -- 0 unless it is a final
    created_at          BIGINT NOT NULL,
    version             BIGINT NOT NULL, -- rises with every amendment
    voided              BIGINT NOT NULL  -- how many ballots are void
);

CREATE TABLE photos (
    contest_id   BIGINT NOT NULL REFERENCES contests (id),
    id           TEXT NOT NULL,   -- a hash of the data
    staged_until BIGINT NOT NULL, -- kept until then, though no candidate has it yet
    data         BYTEA NOT NULL,
    PRIMARY KEY (contest_id, id)
);

-- Candidate ids are unique across contests and never reused, so a stale page cannot vote for a stranger.
CREATE TABLE candidate_ids (newest BIGINT NOT NULL);
INSERT INTO candidate_ids VALUES (0);

CREATE TABLE candidates (
    id           BIGINT PRIMARY KEY,
    contest_id   BIGINT NOT NULL REFERENCES contests (id),
    number       BIGINT NOT NULL,
    name         TEXT NOT NULL,
    occupation   TEXT NOT NULL,
    photo        TEXT NOT NULL, -- a link, or the name of a file
    upload       TEXT,
    disqualified BOOLEAN NOT NULL,
    name_order   BYTEA NOT NULL,
    search       TEXT NOT NULL,
    UNIQUE (contest_id, number),
    FOREIGN KEY (contest_id, upload) REFERENCES photos (contest_id, id)
);
CREATE INDEX candidates_by_upload ON candidates (contest_id, upload);

-- Ballots that are not void. A candidate has a row from its first ballot on, and so cannot be deleted.
CREATE TABLE tallies (
    candidate_id BIGINT PRIMARY KEY REFERENCES candidates (id),
    votes        BIGINT NOT NULL
);

-- A ballot is never changed or deleted. Each takes one slot of its voter's allowance, and one of
-- the allowance for its candidate.
CREATE TABLE ballots (
    contest_id     BIGINT NOT NULL,
    id             BIGINT NOT NULL, -- from 1, without gaps
    at             BIGINT NOT NULL,
    candidate_id   BIGINT NOT NULL,
    day            BIGINT NOT NULL, -- in the contest's zone; 0 unless the allowance is daily
    slot           BIGINT NOT NULL,
    candidate_slot BIGINT NOT NULL,
    voter          TEXT NOT NULL,
    voter_name     TEXT NOT NULL,
    address        TEXT NOT NULL,   -- a keyed hash
    PRIMARY KEY (contest_id, id),
    UNIQUE (voter, contest_id, day, slot),
    UNIQUE (voter, candidate_id, day, candidate_slot)
);

CREATE TABLE voids (
    contest_id BIGINT NOT NULL REFERENCES contests (id),
    id         BIGINT NOT NULL,
    reason     TEXT NOT NULL,
    selection  TEXT NOT NULL, -- JSON
    matched    BIGINT NOT NULL,
    actor      TEXT NOT NULL,
    at         BIGINT NOT NULL,
    undone_at  BIGINT NOT NULL,
    PRIMARY KEY (contest_id, id)
);

-- A ballot is void while it has any row here.
CREATE TABLE void_ballots (
    contest_id BIGINT NOT NULL,
    ballot_id  BIGINT NOT NULL,
    void_id    BIGINT NOT NULL,
    PRIMARY KEY (contest_id, ballot_id, void_id)
);

CREATE TABLE ballot_codes (
    contest_id BIGINT NOT NULL REFERENCES contests (id),
    number     BIGINT NOT NULL,
    code       TEXT NOT NULL,
    PRIMARY KEY (contest_id, number),
    UNIQUE (contest_id, code)
);
