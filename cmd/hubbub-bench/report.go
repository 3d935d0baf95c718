package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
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
	var figures map[string]any
	if err := json.Unmarshal(encoded, &figures); err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	writeRows(table, "", figures)
	return table.Flush()
}

func writeRows(table io.Writer, prefix string, figures map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		label := prefix + strings.ReplaceAll(name, "_", " ")
		switch figure := figures[name].(type) {
		case map[string]any:
			writeRows(table, label+" ", figure)
		case float64:
			_, _ = fmt.Fprintf(table, "%s\t%s\n", label, strings.TrimSuffix(fmt.Sprintf("%.1f", figure), ".0"))
		}
	}
}
