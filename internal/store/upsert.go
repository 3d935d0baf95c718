package store

import "strings"

// Upsert starts Rows that overwrite those with the same first column. The columns are as in "id, name".
func Upsert(table, columns string) *Rows {
	rows := &Rows{Table: table, Columns: strings.Fields(strings.ReplaceAll(columns, ",", " "))}
	var changes []string
	for _, column := range rows.Columns[1:] {
		changes = append(changes, column+" = excluded."+column)
	}
	rows.OnConflict = "ON CONFLICT (" + rows.Columns[0] + ") DO UPDATE SET " + strings.Join(changes, ", ")
	return rows
}
