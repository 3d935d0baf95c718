package main

import (
	"context"
	"strings"

	"hubbub/internal/progress"
	"hubbub/internal/store"
)

// sqlFlags name a site's SQL database. A backup has no need of Redis.
type sqlFlags struct {
	Data        string `default:"./hubbub-data" placeholder:"FOLDER" help:"The folder for the SQLite file, and for a database that a restore replaces (default: ${default})."`
	DatabaseURL string `name:"database-url" placeholder:"URL" help:"The site's PostgreSQL database, if it is not on SQLite."`
}

type backupCommand struct {
	Site sqlFlags `embed:""`
	File string   `arg:"" help:"The new file to write."`
}

func (c backupCommand) Run(ctx context.Context, t terminal) (err error) {
	bar := progress.New(t.err)
	if c.Site.DatabaseURL == "" {
		err = store.Backup(ctx, c.Site.Data, c.File, bar.Step("Backing up"))
	} else {
		err = store.BackupPostgres(ctx, c.Site.DatabaseURL, c.File, bar.Step("Backing up"))
	}
	bar.Clear()
	if err == nil {
		t.say("Backed up to %s. It holds the site's secrets, so keep it private.", c.File)
	}
	return err
}

type restoreCommand struct {
	Site sqlFlags `embed:""`
	File string   `arg:"" help:"A file that \"hubbub backup\" or pg_dump made."`
}

func (c restoreCommand) Run(ctx context.Context, t terminal) (err error) {
	bar, discard := progress.New(t.err), store.DiscardIfNew(c.Site.Data)
	var done store.Restored
	if c.Site.DatabaseURL == "" {
		done, err = store.Restore(ctx, c.Site.Data, c.File, bar.Step("Restoring"))
	} else {
		done, err = store.RestorePostgres(ctx, store.Config{DataDir: c.Site.Data, DatabaseURL: c.Site.DatabaseURL}, c.File, bar.Step("Restoring"))
	}
	bar.Clear()
	if err != nil {
		discard()
		return err
	}
	t.say("Restored %s.", c.File)
	sayRestored(t, done.CarriedOver)
	if len(done.Undeleted) > 0 {
		t.say("Deleted since the backup, and now back with all their people: %s.", strings.Join(done.Undeleted, ", "))
	}
	if done.Kept != "" {
		t.say("The database that was there is kept as %s.\nRestore that file to undo this, and delete it once you are sure.", done.Kept)
		if done.KeptAsDump != nil {
			t.say("It could be kept only as a dump (%v), so what you delete or erase from now on stays in it.", done.KeptAsDump)
		} else {
			t.say("While it is in the data folder, what you delete or erase goes from it too.")
		}
	}
	return nil
}

func (n *node) sayIfRestored(t terminal) {
	if n.stores.FoundRestored {
		t.say("This database is a restored copy.")
		sayRestored(t, false)
	}
}

func sayRestored(t terminal, carriedOver bool) {
	t.say("Everyone must log in again, and API tokens wait for an admin to confirm them at /console/tokens.")
	if carriedOver {
		t.say("Passwords, roster codes and webhook secrets that were changed since the backup stay changed,\n" +
			"and so do suspensions, lowered roles and revoked tokens. Whoever was erased is erased again at the start,\n" +
			"but not all the people of an event that is unfinished in the backup.")
	} else {
		t.say("Passwords, roles, suspensions, roster codes and webhook secrets are as in the backup:\n" +
			"change again any that were changed since, and erase again whoever was erased.")
	}
}
