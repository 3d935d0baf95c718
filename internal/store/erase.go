package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"
)

// Deleted text lingers in three places in SQLite. secure_delete overwrites the row itself. The log keeps
// every earlier version of its page. And a row that was once moved leaves a copy in its old page's unused middle.
const (
	eraseEvery = 20 * time.Second
	// Writes wait while readers leave the log. The wait doubles after each failure, between these bounds.
	leastReaderWait, mostReaderWait = 125 * time.Millisecond, 2 * time.Second
	pagesPerStep                    = 512
	// compactedID, as the application_id, marks a file that has had secure_delete since it was last rewritten.
	compactedID = 0x48756262
)

// NoteErasure says that the transaction deletes or replaces text, so that no stray copy is left on disk.
func (tx *Tx) NoteErasure() { tx.erases = true }

// An eraser keeps deleted text out of a SQLite site's folder.
type eraser struct {
	db         *DB
	readerWait time.Duration
}

// startErasing returns a function that stops it, after a last pass.
func startErasing(ctx context.Context, db *DB) (stop func()) {
	e := &eraser{db: db, readerWait: leastReaderWait}
	report := func(err error) {
		if err != nil {
			slog.Warn("deleted text may still be in the data folder; this is tried again", "error", err)
		}
	}
	report(e.compactOnce(ctx))
	_ = sqliteMark{db.dataDir}.advance(ctx, db) // each pass does so too, and a full disk must not stop the start
	db.erased.Store(true)                       // a crash may have come before the last pass

	ctx = context.WithoutCancel(ctx)
	return inBackground(func(running context.Context) {
		var took time.Duration
		for last := time.Now(); Sleep(running, time.Second); {
			// An erasure is followed up at once where that is cheap, and so is a pass that readers held up.
			idle := time.Since(last)
			if idle >= eraseEvery || db.erased.Load() && idle >= 20*took || e.readerWait > leastReaderWait && idle >= 2*e.readerWait {
				started := time.Now()
				err := e.pass(ctx)
				if !errors.Is(err, errReadersInLog) || e.readerWait == mostReaderWait {
					report(err)
				}
				last, took = time.Now(), time.Since(started)
			}
		}
		e.readerWait = mostReaderWait
		report(e.pass(ctx))
	})
}

// compactOnce rewrites a file from a release that left deleted text in its free pages.
func (e *eraser) compactOnce(ctx context.Context) error {
	id, err := Value[int64](e.db.writers.QueryRowContext(ctx, `PRAGMA application_id`))
	if err != nil || id == compactedID {
		return err
	}
	// The copy goes to a temporary file, since it may not fit in memory.
	_, err = e.db.writers.ExecContext(ctx, fmt.Sprint(`PRAGMA temp_store = FILE; VACUUM; PRAGMA application_id = `, compactedID))
	_, resetErr := e.db.writers.ExecContext(ctx, `PRAGMA temp_store = MEMORY`)
	return errors.Join(err, resetErr)
}

func (e *eraser) pass(ctx context.Context) (err error) {
	if e.db.erased.Swap(false) {
		if err = e.wipePages(ctx); err != nil {
			e.db.erased.Store(true)
		}
	}
	if sizeOf(SQLitePath(e.db.dataDir)+"-wal") == 0 {
		return err
	}
	return errors.Join(err, sqliteMark{e.db.dataDir}.advance(ctx, e.db), e.emptyLog(ctx))
}

var errReadersInLog = errors.New("a long read is using SQLite's log")

// emptyLog holds the writer, so the log stands still: new readers pass it by, and the old ones finish.
// SQLite's own wait is off, since it can go on waiting for a place that new readers have taken over.
func (e *eraser) emptyLog(ctx context.Context) (err error) {
	conn, err := e.db.writers.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		_, resetErr := conn.ExecContext(ctx, fmt.Sprint(`PRAGMA busy_timeout = `, sqliteBusyMillis))
		err = errors.Join(err, resetErr, conn.Close())
	}()
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 0`); err != nil {
		return err
	}
	for deadline := time.Now().Add(e.readerWait); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		var busy, frames, copied int
		if err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &copied); err != nil || busy == 0 {
			e.readerWait = leastReaderWait
			return err
		}
	}
	e.readerWait = min(2*e.readerWait, mostReaderWait)
	return errReadersInLog
}

// wipePages zeroes the unused middle of every page. A reader finds those that need it, so writes hardly wait.
func (e *eraser) wipePages(ctx context.Context) error {
	var pages, autoVacuum int64
	if err := e.db.Row(ctx, `SELECT * FROM pragma_page_count, pragma_auto_vacuum`).Scan(&pages, &autoVacuum); err != nil {
		return err
	}
	if autoVacuum != 0 || pages >= 2<<24 {
		return errors.New("with auto_vacuum, or past 128 GiB, a page's first byte does not tell its kind")
	}
	for first := int64(2); first <= pages; first += pagesPerStep { // the first page has only the schema
		var numbers []int64
		for number := first; number <= min(pages, first+pagesPerStep-1); number++ {
			numbers = append(numbers, number)
		}
		found, err := wipedCopies(ctx, e.db, numbers)
		if err != nil {
			return err
		}
		if len(found) > 0 {
			if err := e.db.Write(ctx, func(tx *Tx) error { return wipe(ctx, tx, found) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// wipe reads the pages again, since they may have changed.
func wipe(ctx context.Context, tx *Tx, seen map[int64][]byte) error {
	pages, err := wipedCopies(ctx, tx, slices.Collect(maps.Keys(seen)))
	if err != nil {
		return err
	}
	for number, page := range pages {
		if _, err := tx.Exec(ctx, `UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1`, number, page); err != nil {
			return err
		}
	}
	return nil
}

// wipedCopies returns those of some pages that have anything in their unused middle, without it.
func wipedCopies(ctx context.Context, q Querier, numbers []int64) (map[int64][]byte, error) {
	pages := map[int64][]byte{}
	return pages, q.Each(ctx, func(row Row) error {
		var number int64
		var page []byte
		err := row.Scan(&number, &page)
		if middle := unusedMiddle(page); slices.ContainsFunc(middle, func(b byte) bool { return b != 0 }) {
			clear(middle)
			pages[number] = page
		}
		return err
	}, `SELECT pgno, data FROM sqlite_dbpage WHERE pgno = ANY($1)`, numbers)
}

// unusedMiddle is what lies between a b-tree page's cell pointers and its cells (sqlite.org/fileformat.html).
// Other pages start with a page number, whose first byte is below 2, and have none.
func unusedMiddle(page []byte) []byte {
	if len(page) < 12 {
		return nil
	}
	var header int
	switch page[0] {
	case 2, 5: // interior
		header = 12
	case 10, 13: // leaf
		header = 8
	default:
		return nil
	}
	from, to := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from > to || to > len(page) {
		return nil
	}
	return page[from:to]
}
