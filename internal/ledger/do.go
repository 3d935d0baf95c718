package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// Keys maps the names that a script uses to keys of its partition, without the partition's prefix.
// A script may append an id that it learns to one of them.
type Keys map[string]string

// A Command is one run of a script on one partition.
type Command struct {
	Partition Partition
	Script    *Script
	Keys      Keys
	// Args reaches the script as JSON. Leave out what is absent, since Lua takes null for true.
	// All text must be valid for SQL: a NUL would spoil the whole group's commit.
	Args   any
	Ticket Ticket
	// IfRetired, if set, is the answer of a partition that has left Redis, in place of reloading it.
	IfRetired error
}

// Do runs a command, and returns its entry once SQL holds it. It takes effect once, however often
// it is sent on the way. After an error other than the script's own refusal, it may yet take effect.
func (l *Ledger) Do(ctx context.Context, command Command) (Entry, error) {
	call, err := prepare(ctx, command)
	if err != nil {
		return Entry{}, err
	}
	return persist(ctx, l, command.Partition, func(ctx context.Context, lane *lane) (Entry, error) {
		answer, err := lane.scripts.run(ctx, call)
		if err != nil {
			return Entry{}, lane.scriptFailed(ctx, call, err)
		}
		return lane.conclude(ctx, call, answer)
	})
}

// A call is a command as Redis takes it.
type call struct {
	Command
	request, fingerprint string
	json                 []byte
}

type commandJSON struct {
	Args        any         `json:"arg"`
	Fingerprint string      `json:"fingerprint,omitempty"`
	Actor       string      `json:"actor,omitempty"`
	Ticket      *ticketJSON `json:"ticket,omitempty"`
}

type ticketJSON struct {
	Kind    string `json:"kind"`
	ID      string `json:"id"`
	Expires int64  `json:"expires"`
}

func prepare(ctx context.Context, command Command) (c *call, err error) {
	c = &call{Command: command}
	request := RequestFrom(ctx)
	if c.request, c.fingerprint = request.stamp(command.Script.name); c.request == "" {
		c.request = rand.Text()[:20]
	}
	encoded := commandJSON{Args: command.Args, Fingerprint: c.fingerprint, Actor: request.Actor}
	if ticket := command.Ticket; ticket.ID != "" {
		encoded.Ticket = &ticketJSON{Kind: ticket.Kind, ID: ticket.ID, Expires: ticket.Expires.UnixMilli()}
	}
	if c.json, err = json.Marshal(&encoded); err != nil {
		return nil, fmt.Errorf("encode the arguments of %s: %w", command.Script.name, err)
	}
	return c, nil
}

// conclude turns a script's answer into the caller's, waiting for SQL where that is needed.
func (ln *lane) conclude(ctx context.Context, c *call, answer any) (Entry, error) {
	reply, long := answer.([]any)
	if !long {
		return Entry{}, c.Script.refusal(text(answer))
	}
	outcome := text(reply[0])
	switch outcome {
	case "stale":
		return Entry{}, ln.mend(ctx, question{})
	case "dormant":
		return ln.answerRetired(ctx, c)
	case "full":
		ln.join(question{})
		return Entry{}, ErrOverloaded
	}

	epoch, at := number(reply[1]), realtime.Position{Seq: number(reply[2]), ID: text(reply[3])}
	if outcome == "repeated" {
		return ln.answerRepeat(ctx, c, epoch, at)
	}
	entry := Entry{Kind: text(reply[5]), At: time.UnixMilli(number(reply[4])).UTC(), Data: json.RawMessage(text(reply[6]))}
	var err error
	switch outcome {
	case "recorded":
		entry.Seq, entry.ID = at.Seq, at.ID
		err = ln.awaitOwnReceipt(ctx, epoch, at)
	case "unchanged":
		err = ln.awaitAgreement(ctx, epoch, at)
	case "refused_when_sure":
		err = cmp.Or(ln.awaitAgreement(ctx, epoch, at), c.Script.refusal(entry.Kind))
	}
	if err != nil {
		return Entry{}, err
	}
	return entry, nil
}

func (ln *lane) answerRepeat(ctx context.Context, c *call, epoch int64, at realtime.Position) (Entry, error) {
	if _, err := ln.awaitReceipt(ctx, epoch, at); err != nil {
		return Entry{}, err
	}
	entry, err := scanEntry(ln.store.DB.Row(ctx, selectEntries+` WHERE part = $1 AND seq = $2`, string(ln.partition), at.Seq))
	if err != nil || c.fingerprint == "" {
		return entry, err // our own key: the first reply was lost on the way
	}
	return entry.asRepeatOf(c.fingerprint)
}

func (ln *lane) answerRetired(ctx context.Context, c *call) (Entry, error) {
	if c.IfRetired == nil {
		return Entry{}, ln.mend(ctx, question{reload: true})
	}
	if c.fingerprint != "" {
		if entry, found, err := findRepeat(ctx, ln.store.DB, ln.partition, c.request, c.fingerprint); found || err != nil {
			return entry, err
		}
	}
	return Entry{}, c.IfRetired
}

// scriptFailed rebuilds after an error that damaged keys explain. Any other is a bug or an outage.
func (ln *lane) scriptFailed(ctx context.Context, c *call, err error) error {
	switch message := err.Error(); {
	case store.Unavailable(err):
		return err
	case strings.Contains(message, keyMissing):
		return ln.mend(ctx, question{})
	case strings.Contains(message, "WRONGTYPE"):
		return ln.mend(ctx, question{rebuild: true})
	case strings.Contains(message, "non local key"): // its Cluster slot is moving
		return errTryAgain
	default:
		return fmt.Errorf("run %s: %w", c.Script.name, err)
	}
}
