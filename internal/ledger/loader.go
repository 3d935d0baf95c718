package ledger

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"hubbub/internal/store"
)

const (
	// Lua can unpack only a few thousand values into one call.
	maxValuesPerCommand = 1000
	maxValuesPerStep    = 8000
)

// A Loader takes the keys of a partition from Restore or an Edit, and sends them on in steps.
// Keys have no partition prefix, and values are strings or integers. The first error is kept.
type Loader struct {
	send    func(commands []loadCommand) error
	pending []loadCommand
	values  int
	due     int64
	err     error
}

type loadCommand struct {
	name, key string
	values    []string
}

// Set loads a string or a counter.
func (l *Loader) Set(key string, value any) { l.add("SET", key, value) }

// HSet loads fields of a hash: a field, its value, and so on.
func (l *Loader) HSet(key string, fieldsAndValues ...any) { l.add("HSET", key, fieldsAndValues...) }

// HSetRows loads fields of a hash from a query that selects a field and its value.
func (l *Loader) HSetRows(ctx context.Context, tx *store.Tx, key, query string, args ...any) error {
	return tx.Each(ctx, func(row store.Row) error {
		var field, value string
		err := row.Scan(&field, &value)
		l.HSet(key, field, value)
		return err
	}, query, args...)
}

// SAdd loads a member of a set.
func (l *Loader) SAdd(key string, member any) { l.add("SADD", key, member) }

// RPush loads the next item of a list.
func (l *Loader) RPush(key string, item any) { l.add("RPUSH", key, item) }

// ZAdd loads a member of a sorted set.
func (l *Loader) ZAdd(key string, score int64, member any) { l.add("ZADD", key, score, member) }

// Delete removes a key. Like the other removals, it is for a patch.
func (l *Loader) Delete(key string) { l.add("UNLINK", key) }

// HDel removes a field of a hash.
func (l *Loader) HDel(key string, field any) { l.add("HDEL", key, field) }

// ZRem removes a member of a sorted set.
func (l *Loader) ZRem(key string, member any) { l.add("ZREM", key, member) }

// LRem removes an item of a list.
func (l *Loader) LRem(key string, item any) { l.add("LREM", key, 1, item) }

// HIncrBy adds to a field of a hash. Like Append and SetRange, it is for a patch.
func (l *Loader) HIncrBy(key, field string, by int64) { l.add("HINCRBY", key, field, by) }

// Append lengthens a string.
func (l *Loader) Append(key, tail string) { l.add("APPEND", key, tail) }

// SetRange overwrites part of a string.
func (l *Loader) SetRange(key string, offset int64, part string) {
	l.add("SETRANGE", key, offset, part)
}

// DueAt asks for a sweep no later than a time in Unix milliseconds.
func (l *Loader) DueAt(millis int64) {
	if millis = max(millis, 1); l.due == 0 || millis < l.due {
		l.due = millis
	}
}

// finish lets scripts run again, from the watermark on.
func (l *Loader) finish(state string, mark watermark) {
	l.HSet(metaKey, "state", state, "epoch", mark.epoch, "seq", mark.Seq, "head", mark.ID, "committed", mark.Seq, "due", l.due)
}

func (l *Loader) setExpiring(key, value string, life time.Duration) {
	if life >= time.Millisecond {
		l.add("PSETEX", key, life.Milliseconds(), value)
	}
}

func (l *Loader) add(name, key string, values ...any) {
	if l.err != nil {
		return
	}
	if !l.continuesLast(name, key) {
		l.pending = append(l.pending, loadCommand{name: name, key: key})
		l.values++
	}
	command := &l.pending[len(l.pending)-1]
	for _, value := range values {
		command.values = append(command.values, format(value))
	}
	if l.values += len(values); l.values >= maxValuesPerStep {
		l.err = l.flush()
	}
}

// continuesLast reports whether more values can join the previous command.
func (l *Loader) continuesLast(name, key string) bool {
	switch name {
	case "SET", "PSETEX", "HINCRBY", "APPEND", "SETRANGE", "LREM":
		return false
	}
	if len(l.pending) == 0 {
		return false
	}
	last := l.pending[len(l.pending)-1]
	return last.name == name && last.key == key && len(last.values) < maxValuesPerCommand
}

func (l *Loader) flush() error {
	if l.err == nil && len(l.pending) > 0 {
		l.err = l.send(l.pending)
	}
	l.pending, l.values = nil, 0
	return l.err
}

func format(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	default:
		return fmt.Sprint(value)
	}
}
