package main

import (
	"errors"
	"slices"

	"github.com/alecthomas/kong"
)

const description = `Live votes, plate rushes, rooms for questions and a feed, for when a crowd acts at once.

Try it with "hubbub demo", then run your own site with "hubbub serve".`

// respell takes the other usual ways to ask for help or the version.
func respell(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case args[0] == "--version":
		return []string{"version"}
	default:
		return args
	}
}

// commandOf names the command whose arguments were refused.
func commandOf(err error) string {
	if refusal, ok := errors.AsType[*kong.ParseError](err); ok && refusal.Context != nil && refusal.Context.Selected() != nil {
		return "hubbub " + refusal.Context.Selected().Name
	}
	return "hubbub"
}

func (demoCommand) Help() string {
	return `It opens a feed, contests, a plate rush, a lottery and a room, and prints their addresses and a login.
Ctrl-C ends it and deletes its data. To join in from a phone, give this machine's address:

	hubbub demo --listen :8080 --public-url http://192.168.1.20:8080`
}

func (serveCommand) Help() string {
	return `It needs nothing else installed, and prints a link that makes the first admin.
To let a hall's phones in, give this machine's address:

	hubbub serve --listen :8080 --public-url http://192.168.1.20:8080

On the internet, give a name that leads to this machine. It serves HTTPS, and redirects port 80:

	hubbub serve --domain vote.example.org

For several nodes, give each the same stores:

	hubbub serve --database-url postgres://db/hubbub --redis-url redis://cache

Each flag is also a variable: --redis-url is HUBBUB_REDIS_URL. Prefer variables for secrets.`
}

func (backupCommand) Help() string {
	return `The file holds everything, photos and secrets included, so keep it private.
On PostgreSQL it runs pg_dump.

	hubbub backup --data ./hubbub-data friday.db
	hubbub backup --database-url postgres://db/hubbub friday.dump`
}

func (restoreCommand) Help() string {
	return `It checks the file first, and keeps the database that it replaces. Redis needs nothing.
Everyone must then log in again, API tokens wait to be confirmed, and no number is used twice.
On PostgreSQL it runs pg_dump, pg_restore and psql.

	hubbub restore --data ./hubbub-data friday.db
	hubbub restore --database-url postgres://db/hubbub friday.dump`
}

func (checkCommand) Help() string {
	return `Give it the same stores as "hubbub serve"; the site may be running. It prints each problem,
and exits with 1 if it finds any, or if writes never pause for long enough to compare.`
}

func (recoverCommand) Help() string {
	return `It makes an account an admin, and prints a link that sets its password.
Give it the same stores as "hubbub serve"; the site may be running.

	hubbub recover ada --public-url https://vote.example.org`
}

func (healthCommand) Help() string {
	return `It prints "ready", or says why not and exits with 1, as a container's health check should.`
}
