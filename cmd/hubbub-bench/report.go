package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// report prints a result as JSON, or as a table with the same names.
func report(out io.Writer, result any, asJSON bool) error {
	encoded, err := json.MarshalIndent(result, "", "  ")
	if err != nil || asJSON {
		_, _ = fmt.Fprintf(out, "%s\n", encoded)
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	writeRows(table, "", json.NewDecoder(bytes.NewReader(encoded)))
	return table.Flush()
}

// writeRows writes the next value of our own JSON, a row for each number, in the order of its fields.
func writeRows(table io.Writer, label string, figures *json.Decoder) {
	value, _ := figures.Token()
	if figure, ok := value.(float64); ok {
		_, _ = fmt.Fprintf(table, "%s\t%s\n", strings.TrimSpace(label), strings.TrimSuffix(fmt.Sprintf("%.1f", figure), ".0"))
	} else if value == json.Delim('{') {
		for figures.More() {
			name, _ := figures.Token()
			writeRows(table, label+" "+strings.ReplaceAll(fmt.Sprint(name), "_", " "), figures)
		}
		_, _ = figures.Token()
	}
}
