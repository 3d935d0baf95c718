package ledger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"hubbub/internal/store"
)

// contents describes keys as lines of text: each names a key and a field, member or index.
type contents map[string]string

// ErrNeverStill says that writes left Compare no moment to look.
var ErrNeverStill = errors.New("the partition is changing too fast to be compared")

// Each look reads the whole partition from both stores, so a large one gets only a few.
const fewestLooks, mostLooks = 3, 40

// Compare lists how a partition's keys differ from what a rebuild would load, and changes none.
// It needs a moment with no write in flight, and returns ErrNeverStill if it finds none.
func (l *Ledger) Compare(ctx context.Context, p Partition) ([]string, error) {
	w, err := l.worker(ctx, p)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, rebuildTimeout)
	defer cancel()
	var previous watermark
	started, divergedSince := time.Now(), time.Now()
	for looks := 0; looks < fewestLooks || looks < mostLooks && time.Since(started) < l.options.Patience; {
		mark, want, err := w.expected(ctx)
		if err != nil || !mark.resident {
			return nil, err
		}
		got, found, err := w.actual(ctx)
		if err != nil {
			return nil, err
		}
		cause := found.divergence(mark)
		if cause == "" && found.head == mark.Position {
			return differences(want, got), nil
		}
		// A commit between the two reads looks like a divergence, and the reconciler soon mends a real one.
		if cause == "" || found.isLeased() || mark != previous {
			looks, divergedSince = looks+1, time.Now()
		} else if time.Since(divergedSince) > l.options.Patience/2 {
			return []string{"the partition awaits a rebuild: " + string(cause)}, nil
		}
		previous = mark
		store.Sleep(ctx, w.options.CheckEvery/4)
	}
	return nil, ErrNeverStill
}

// expected collects what Restore would load.
func (w *partitionWorker) expected(ctx context.Context) (mark watermark, want contents, err error) {
	want = contents{}
	lengths := map[string]int{}
	load := &Loader{send: func(commands []loadCommand) error {
		for _, command := range commands {
			want.add(command, lengths)
		}
		return nil
	}}
	err = w.store.DB.Snapshot(ctx, func(tx *store.Tx) error {
		if mark, err = readWatermark(ctx, tx, w.partition); err != nil || !mark.resident {
			return err
		}
		if err := w.domain.Restore(ctx, tx, w.partition, load); err != nil {
			return err
		}
		return load.flush()
	})
	maps.DeleteFunc(want, func(place, _ string) bool {
		key, _, _ := strings.Cut(place, "\t")
		return w.derived(key)
	})
	return mark, want, err
}

func (w *partitionWorker) derived(key string) bool {
	deriver, ok := w.domain.(Deriver)
	return strings.HasPrefix(key, "ledger:") || ok && deriver.Derived(key)
}

func (c contents) add(command loadCommand, lengths map[string]int) {
	key, values := command.key, command.values
	for i := 0; i < len(values); i++ {
		switch command.name {
		case "SET":
			c[key] = values[i]
		case "SADD":
			c[key+"\t"+values[i]] = "member"
		case "RPUSH":
			c[key+"\t"+strconv.Itoa(lengths[key])] = values[i]
			lengths[key]++
		case "HSET":
			c[key+"\t"+values[i]] = values[i+1]
			i++
		case "ZADD":
			c[key+"\t"+values[i+1]] = values[i]
			i++
		}
	}
}

// actual reads the partition's lasting keys. Its meta is read last, to show any write meanwhile,
// and first, to show a rebuild that ended meanwhile.
func (w *partitionWorker) actual(ctx context.Context) (contents, meta, error) {
	first, err := askMeta(ctx, w.store.Redis, w.keys).Result()
	if err != nil {
		return nil, meta{}, err
	}
	names, err := w.listKeys(ctx, "")
	if errors.Is(err, errTryAgain) {
		return nil, meta{state: stateLoading}, nil // it is worth another look
	} else if err != nil {
		return nil, meta{}, err
	}
	slices.Sort(names) // a scan may repeat a key
	got, lengths := contents{}, map[string]int{}
	for chunk := range slices.Chunk(slices.DeleteFunc(slices.Compact(names), w.derived), 500) {
		commands, err := w.dump(ctx, chunk)
		if err != nil {
			return nil, meta{}, err
		}
		for _, command := range commands {
			got.add(command, lengths)
		}
	}
	fields, err := askMeta(ctx, w.store.Redis, w.keys).Result()
	if err != nil {
		return nil, meta{}, err
	}
	before, found := parseMeta(first), parseMeta(fields)
	if before.state != found.state || before.epoch != found.epoch {
		found.state = stateLoading
	}
	return got, found, nil
}

var dumpScript = ownScript("dump.lua")

// dump returns the commands that would load the named keys.
func (w *partitionWorker) dump(ctx context.Context, names []string) ([]loadCommand, error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = w.keys.Key(name)
	}
	replies, err := dumpScript.Run(ctx, w.store.Redis, keys).Slice()
	if err != nil {
		return nil, err
	}
	commands := make([]loadCommand, len(replies))
	for i, reply := range replies {
		parts, _ := reply.([]any)
		values, _ := parts[1].([]any)
		commands[i] = loadCommand{name: text(parts[0]), key: names[i]}
		for _, value := range values {
			commands[i].values = append(commands[i].values, text(value))
		}
	}
	return commands, nil
}

func differences(want, got contents) []string {
	var lines []string
	for place, value := range want {
		if found, ok := got[place]; !ok {
			lines = append(lines, fmt.Sprintf("%s: SQL has %q, Redis has nothing", place, value))
		} else if found != value {
			lines = append(lines, fmt.Sprintf("%s: SQL has %q, Redis has %q", place, value, found))
		}
	}
	for place, found := range got {
		if _, ok := want[place]; !ok {
			lines = append(lines, fmt.Sprintf("%s: SQL has nothing, Redis has %q", place, found))
		}
	}
	slices.Sort(lines)
	return lines
}
