package main

import (
	"context"
	"errors"

	"hubbub/internal/progress"
	"hubbub/internal/store"
)

// sqliteFlags name a site's SQLite folder, and notice a site that has none.
type sqliteFlags struct {
	Data        string `default:"./hubbub-data" placeholder:"FOLDER" help:"The folder for the SQLite file (default: ${default})."`
	DatabaseURL string `name:"database-url" hidden:""`
}

// Validate is called by the parser.
func (f sqliteFlags) Validate() error {
	if f.DatabaseURL != "" {
		return errors.New("this site is on PostgreSQL: use pg_dump and pg_restore")
	}
	return nil
}

type backupCommand struct {
	Site sqliteFlags `embed:""`
	File string      `arg:"" help:"The new file to write."`
}

func (c backupCommand) Run(ctx context.Context, t terminal) error {
	bar := progress.New(t.err)
	err := store.Backup(ctx, c.Site.Data, c.File, bar.Step("Backing up"))
	bar.Clear()
	if err == nil {
		t.say("Backed up to %s. It holds the site's secrets, so keep it private.", c.File)
	}
	return err
}

type restoreCommand struct {
	Site sqliteFlags `embed:""`
	File string      `arg:"" help:"A file that \"hubbub backup\" made."`
}

func (c restoreCommand) Run(ctx context.Context, t terminal) error {
	bar, discard := progress.New(t.err), store.DiscardIfNew(c.Site.Data)
	kept, err := store.Restore(ctx, c.Site.Data, c.File, bar.Step("Restoring"))
	bar.Clear()
	if err != nil {
		discard()
		return err
	}
	t.say("Restored %s into %s.", c.File, c.Site.Data)
	if kept != "" {
		t.say("The database that was there is kept as %s.\nRestore that file to undo this.", kept)
	}
	return nil
}
