package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"

	"hubbub/internal/payment"
)

// This migration is in Go because SQL cannot fold a reference's width and case.
func init() { goose.AddNamedMigrationContext("0008_used_references.go", listStoredReferences, nil) }

// listStoredReferences marks the reference of every stored deposit as used, duplicates in the order of their use.
func listStoredReferences(ctx context.Context, tx *sql.Tx) error {
	type use struct {
		reference  string
		rush, hold int64
	}
	rows, err := tx.QueryContext(ctx, `SELECT reference, rush, hold FROM rush_events
		WHERE reference <> '' GROUP BY rush, reference, hold ORDER BY min(at), rush, min(id)`)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	var uses []use
	for rows.Next() {
		var u use
		if err := rows.Scan(&u.reference, &u.rush, &u.hold); err != nil {
			return err
		}
		uses = append(uses, u)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	counts := map[string]int64{}
	for _, u := range uses {
		identity := payment.Identity(u.reference)
		counts[identity]++
		_, err := tx.ExecContext(ctx, `INSERT INTO payment_references (identity, nth, reference, rush, hold) VALUES ($1, $2, $3, $4, $5)`,
			identity, counts[identity], u.reference, u.rush, u.hold)
		if err != nil {
			return err
		}
	}
	return nil
}
