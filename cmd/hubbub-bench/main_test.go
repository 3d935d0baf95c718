package main

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
)

func TestEachRehearsalCountsWhatItShould(t *testing.T) {
	site := sitetest.Start(t, testkit.BuiltIn(t), sitetest.NoRateLimits)
	rehearse := func(token, line string) (string, error) {
		var out bytes.Buffer
		err := run(t.Context(), append(strings.Fields(line), "--url", site.URL, "--token", token), &out, io.Discard)
		return out.String(), err
	}
	for line, want := range map[string]map[string]any{
		"votes --votes 40 --rate 200 --candidates 7 --connections 4": {"statuses": map[string]any{"201": 40.0}},
		"rush --people 20 --plates 8 --connections 4":                {"holders": 8.0, "right_boards": 20.0},
		"fanout --subscribers 6 --rate 5 --seconds 1 --stalled 1":    {"delivered": 30.0, "expected": 30.0, "repeated": 0.0},
		"reconnect --subscribers 6 --transport sse":                  {"delivered": 30.0, "expected": 30.0},
	} {
		printed, err := rehearse(sitetest.AdminToken, line+" --json")
		testkit.Check(t, err)
		var got map[string]any
		testkit.Check(t, json.Unmarshal([]byte(printed), &got))
		for name, figure := range want {
			testkit.Equal(t, line+": "+name, got[name], figure)
		}
	}
	table, err := rehearse(sitetest.AdminToken, "reconnect --subscribers 2")
	testkit.Check(t, err)
	testkit.Equal(t, "the table's start", strings.Fields(table)[:9], strings.Fields("expected 10 delivered 10 repeated 0 latency p50 ms"))

	printed, err := rehearse(sitetest.AdminToken, "rush --people 1 --plates 1000000")
	testkit.Equal(t, "a run that could not start has an error and no figures", err != nil && printed == "", true)
	for line, remedy := range map[string]string{"votes": "--token is an admin's", "votes --votes 0": "must be from 1"} {
		if _, err := rehearse("not-a-token", line); err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("%s: got %v, want an error with %q", line, err, remedy)
		}
	}
}
