package main

import (
	"context"
	"fmt"

	"hubbub/internal/progress"
	"hubbub/internal/store"
)

type copyCommand struct {
	Data string `default:"./hubbub-data" placeholder:"FOLDER" help:"The stopped site's folder (default: ${default})."`
	To   string `required:"" placeholder:"URL" help:"An empty PostgreSQL database: postgres://user:password@host/hubbub."`
}

func (copyCommand) Help() string {
	return `Stop the site first. Sessions, codes, ids and photos all carry over, and the folder stays as it is.
The copy is compared with the site row by row. If it fails or is interrupted, the database stays empty.

	hubbub copy --data ./hubbub-data --to postgres://db/hubbub
	hubbub serve --database-url postgres://db/hubbub`
}

func (c copyCommand) Run(ctx context.Context, t terminal) error {
	bar := progress.New(t.err)
	done, err := store.CopyToPostgres(ctx, c.Data, c.To, func(step string) store.Progress { return bar.Step(step) })
	bar.Clear()
	if err != nil {
		return err
	}
	t.say("Copied %d rows of %d tables. PostgreSQL reads each back as SQLite has it.", done.Rows, done.Tables)
	if done.FoundRestored {
		t.say("The site was a restored copy.")
		sayRestored(t, false)
	}
	t.say("From now on, start the site with --database-url. Once you are sure, delete %s,\n"+
		"which has everything as of now. While that is the --data folder, what you delete or erase goes from it too.", store.SQLitePath(c.Data))
	if err := c.recount(ctx, t); err != nil {
		return fmt.Errorf(`the copy is whole, but its recount did not pass (%w): run "hubbub check" with --database-url`, err)
	}
	t.say("The copy's votes, holds and posts add up.")
	return nil
}

func (c copyCommand) recount(ctx context.Context, t terminal) error {
	n, err := openBeside(ctx, storeFlags{DatabaseURL: c.To}, t)
	if err != nil {
		return err
	}
	defer n.close()
	report, err := n.check(ctx, t)
	if err == nil && report.Found > 0 {
		return fmt.Errorf("it found %d problems", report.Found)
	}
	return err
}
