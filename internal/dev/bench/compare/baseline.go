//go:build linux

package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"

	"github.com/gin-gonic/gin"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hubbub/internal/dev/testkit/daemon"
)

// The baseline is a vote as it is usually written, and a handler that does nothing. It checks no
// token and tells no scoreboard, and has prepared statements and only the index that it needs.
type baselineCommand struct {
	Listen      string `arg:""`
	DatabaseURL string `arg:""`
}

const baselineSchema = `
	CREATE TABLE ballots (id BIGSERIAL PRIMARY KEY, voter TEXT NOT NULL UNIQUE, candidate BIGINT NOT NULL, at TIMESTAMPTZ NOT NULL DEFAULT now());
	CREATE TABLE counts (candidate BIGINT PRIMARY KEY, votes BIGINT NOT NULL);
	INSERT INTO counts SELECT generate_series(1, 1200), 0`

func (c baselineCommand) Run(ctx context.Context) error {
	pool, err := pgxpool.New(ctx, c.DatabaseURL+"&pool_max_conns=20") // as many as Hubbub may have
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.Exec(ctx, baselineSchema); err != nil {
		return err
	}
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.POST("/empty", func(c *gin.Context) { c.Status(http.StatusConflict) })
	engine.POST("/votes", func(c *gin.Context) {
		var vote struct {
			Candidate int64 `json:"candidate_id"`
		}
		if c.BindJSON(&vote) != nil {
			return
		}
		ballot, err := castBallot(c.Request.Context(), pool, c.GetHeader("Authorization"), vote.Candidate)
		if err != nil {
			c.String(http.StatusInternalServerError, "%v", err)
			return
		}
		c.JSON(http.StatusCreated, gin.H{"ballot_id": ballot})
	})
	return engine.Run(c.Listen)
}

func castBallot(ctx context.Context, pool *pgxpool.Pool, voter string, candidate int64) (ballot int64, err error) {
	err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `INSERT INTO ballots (voter, candidate) VALUES ($1, $2) RETURNING id`, voter, candidate).Scan(&ballot)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE counts SET votes = votes + 1 WHERE candidate = $1`, candidate)
		}
		return err
	})
	return ballot, err
}

// withBaseline runs the baseline in a process of its own, as Hubbub has.
func (l *lab) withBaseline(ctx context.Context, use func(url string) error) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	databaseURL, err := l.postgres.NewDatabase(ctx)
	if err != nil {
		return err
	}
	process, url, err := listenOnLoopback(func(port int) *exec.Cmd {
		cmd := exec.Command(self, "baseline", daemon.Loopback(port), databaseURL)
		cmd.Env = []string{}
		return cmd
	})
	if err != nil {
		return err
	}
	defer process.Kill()
	return use(url)
}
