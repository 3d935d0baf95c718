package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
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
	Args    any
	Proof   Proof
	Request Request
	// IfRetired, if set, is the answer of a partition that has left Redis, in place of reloading it.
	IfRetired error
}

// Do runs a command, and returns its entry once SQL holds it. It takes effect once, however often
// it is sent on the way. After an error other than the script's own refusal, it may yet take effect.
func (l *Ledger) Do(ctx context.Context, command Command) (Entry, error) {
	call, err := prepare(command)
	if err != nil {
		return Entry{}, err
	}
	return retry(ctx, l, command.Partition, func(ctx context.Context, w *partitionWorker) (Entry, error) {
		got, err := w.scripts.run(ctx, call)
		if err != nil {
			return Entry{}, w.scriptFailed(ctx, call, err)
		}
		return w.interpret(ctx, call, got.(answer))
	})
}

// A call is a command as Redis takes it.
type call struct {
	Command
	request, fingerprint string
	json                 []byte
	// recorded is the id of the entry that an earlier attempt of this call made, if any.
	recorded string
}

type commandJSON struct {
	Args        any        `json:"arg"`
	Request     string     `json:"request"`
	Fingerprint string     `json:"fingerprint,omitempty"`
	Actor       string     `json:"actor,omitempty"`
	Proof       *proofJSON `json:"proof,omitempty"`
}

type proofJSON struct {
	Kind    string `json:"kind"`
	ID      string `json:"id"`
	Expires int64  `json:"expires"`
}

func prepare(command Command) (c *call, err error) {
	c = &call{Command: command}
	request := command.Request
	if c.request, c.fingerprint = request.stamp(command.Script.name); c.request == "" {
		c.request = rand.Text()[:20]
	}
	encoded := commandJSON{Args: command.Args, Request: c.request, Fingerprint: c.fingerprint, Actor: request.Actor}
	if proof := command.Proof; proof.ID != "" {
		encoded.Proof = &proofJSON{Kind: proof.Kind, ID: proof.ID, Expires: proof.Expires.UnixMilli()}
	}
	if c.json, err = json.Marshal(&encoded); err != nil {
		return nil, fmt.Errorf("encode the arguments of %s: %w", command.Script.name, err)
	}
	return c, nil
}

// An answer is what a script said of one call.
type answer struct {
	outcome string
	// at is the call's own entry, or else the head that the script saw.
	at         realtime.Position
	epoch, now int64
	// kind is an entry's, or else a refusal.
	kind, data string
}

func parseAnswer(said string, epoch, now int64) answer {
	field := strings.SplitN(said, "\x00", 5)
	if len(field) == 1 {
		return answer{outcome: "refused", kind: said}
	}
	return answer{
		outcome: field[0], at: realtime.Position{Seq: number(field[1]), ID: field[2]}, kind: field[3], data: field[4], epoch: epoch, now: now,
	}
}

// interpret turns a script's answer into the caller's, waiting for SQL where that is needed.
func (w *partitionWorker) interpret(ctx context.Context, c *call, a answer) (_ Entry, err error) {
	entry := Entry{Kind: a.kind, At: time.UnixMilli(a.now).UTC(), Data: json.RawMessage(a.data)}
	switch a.outcome {
	case "refused":
		err = c.Script.refusal(a.kind)
	case "stale":
		err = w.recoverAndRetry(ctx, commitRequest{})
	case stateRetired:
		return w.answerRetired(ctx, c)
	case "full":
		w.joinCycle(commitRequest{})
		err = ErrOverloaded
	case "repeated":
		return w.answerRepeat(ctx, c, a.epoch, a.at)
	case "recorded":
		entry.Seq, entry.ID, c.recorded = a.at.Seq, a.at.ID, a.at.ID
		err = w.awaitOwnStored(ctx, a.epoch, a.at)
	case "unchanged":
		err = w.awaitAgreement(ctx, a.epoch, a.at)
	case "refused_when_sure":
		err = cmp.Or(w.awaitAgreement(ctx, a.epoch, a.at), c.Script.refusal(a.kind))
	}
	if err != nil {
		return Entry{}, err
	}
	return entry, nil
}

func (w *partitionWorker) answerRepeat(ctx context.Context, c *call, epoch int64, at realtime.Position) (Entry, error) {
	if _, err := w.awaitStored(ctx, epoch, at); err != nil {
		return Entry{}, err
	}
	entry, err := scanEntry(w.store.DB.Row(ctx, selectEntries+` WHERE part = $1 AND seq = $2`, string(w.partition), at.Seq))
	if errors.Is(err, store.ErrNoRows) { // it was pruned before Redis forgot its key
		return Entry{}, w.recoverAndRetry(ctx, commitRequest{rebuild: true})
	}
	if err != nil || c.fingerprint == "" || entry.ID == c.recorded {
		return entry, err // it is this call's own entry
	}
	return entry.asRepeatOf(c.fingerprint)
}

func (w *partitionWorker) answerRetired(ctx context.Context, c *call) (Entry, error) {
	if c.IfRetired == nil {
		return Entry{}, w.recoverAndRetry(ctx, commitRequest{reload: true})
	}
	if c.fingerprint != "" {
		if entry, found, err := findRepeat(ctx, w.store.DB, w.partition, c.request, c.fingerprint); found || err != nil {
			return entry, err
		}
	}
	return Entry{}, c.IfRetired
}

// scriptFailed rebuilds after an error that damaged keys explain. Any other is a bug or an outage.
func (w *partitionWorker) scriptFailed(ctx context.Context, c *call, err error) error {
	switch message := err.Error(); {
	case store.SlotIsMoving(err):
		return errTryAgain
	case store.Unavailable(err):
		return err
	case strings.Contains(message, keyMissing):
		return w.recoverAndRetry(ctx, commitRequest{})
	case strings.Contains(message, "WRONGTYPE"):
		return w.recoverAndRetry(ctx, commitRequest{rebuild: true})
	default:
		return fmt.Errorf("run %s: %w", c.Script.name, err)
	}
}
