package ledger

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"hubbub/internal/store"
	"hubbub/realtime"
)

// A Partition is a unit of state with its own journal, channel and Cluster hash tag.
// One of a kind, such as "feed", is inserted by its migration; numbered ones come from Create.
type Partition string

// Numbered names one of many partitions of a kind, such as "rush:3".
func Numbered(kind string, number int64) Partition {
	return Partition(kind + ":" + strconv.FormatInt(number, 10))
}

// Kind is the part of the name that selects the domain.
func (p Partition) Kind() string {
	kind, _, _ := strings.Cut(string(p), ":")
	return kind
}

// Number is the id in a numbered partition's name.
func (p Partition) Number() int64 {
	_, digits, _ := strings.Cut(string(p), ":")
	number, _ := strconv.ParseInt(digits, 10, 64)
	return number
}

// A Keyspace is the prefix of one partition's keys.
type Keyspace string

// Keyspace returns where a partition lives in Redis.
func (l *Ledger) Keyspace(p Partition) Keyspace {
	return Keyspace(l.store.Prefix + "{" + string(p) + "}:")
}

// Key gives a domain's key its full name.
func (k Keyspace) Key(name string) string { return string(k) + name }

// The ledger's own keys in each partition.
const (
	metaKey       = "ledger:meta"
	journalKey    = "ledger:journal"
	requestPrefix = "ledger:request:"
	proofPrefix   = "ledger:proof:"
)

// A watermark is how far SQL has come in a partition, and which epoch's journal may go on from there.
type watermark struct {
	realtime.Position
	partition Partition
	epoch     int64
	resident  bool
}

const selectWatermarks = `SELECT name, epoch, seq, head, resident FROM partitions`

func scanWatermark(row store.Row) (mark watermark, err error) {
	err = row.Scan(&mark.partition, &mark.epoch, &mark.Seq, &mark.ID, &mark.resident)
	return mark, store.OrMissing(err, ErrNoPartition)
}

func readWatermark(ctx context.Context, q store.Querier, p Partition) (watermark, error) {
	return scanWatermark(q.Row(ctx, selectWatermarks+` WHERE name = $1`, string(p)))
}

// lockWatermark makes the transaction the partition's only writer, on every node.
func lockWatermark(ctx context.Context, tx *store.Tx, p Partition) (watermark, error) {
	return scanWatermark(tx.Row(ctx, selectWatermarks+` WHERE name = $1 FOR UPDATE`, string(p)))
}

// fence starts a new epoch, after which nothing from the old journal can be committed.
// Epochs follow the clock, so that a database restored from a backup does not use one again.
func (mark *watermark) fence() { mark.epoch = max(mark.epoch+1, time.Now().UnixMilli()) }

func (mark watermark) save(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, `UPDATE partitions SET epoch = $2, seq = $3, head = $4, resident = $5 WHERE name = $1`,
		string(mark.partition), mark.epoch, mark.Seq, mark.ID, mark.resident)
	if err != nil {
		return fmt.Errorf("move the watermark of %s: %w", mark.partition, err)
	}
	return nil
}
