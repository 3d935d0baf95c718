package realtime

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParseCursors(f *testing.F) {
	valid := cursor{tagOf("public", "public"), Position{Seq: 1234, ID: "5f1c"}}.String()
	for _, seed := range []string{"", "~", "..", valid, valid + "~" + valid, valid + "\n", "AAAAAAAA.-1.", "AAAAAAAA.1.AA"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, joined string) {
		const limit = 2
		positions := parseCursors(joined, limit)
		if len(positions) > limit {
			t.Fatalf("kept %d cursors, want at most %d", len(positions), limit)
		}
		for tag, at := range positions {
			text := cursor{tag, at}.String()
			if !strings.Contains(joined, text) || url.QueryEscape(text) != text {
				t.Errorf("%q gave the cursor %q", joined, text)
			}
			if at.Seq < 0 || !utf8.ValidString(at.ID) || strings.ContainsRune(at.ID, 0) {
				t.Errorf("%q gave %+v, which SQL may refuse", joined, at)
			}
		}
	})
}

func FuzzCursorRoundTrip(f *testing.F) {
	f.Add("public", int64(0), "")
	f.Add("home:7", int64(1<<63-1), "a.b~c/京")
	f.Fuzz(func(t *testing.T, key string, seq int64, id string) {
		want := cursor{tagOf("topic", key), Position{Seq: seq, ID: id}}
		got, ok := parseCursor(want.String())
		usable := seq >= 0 && printable(id) && len(want.String()) <= maxCursorBytes
		if ok != usable || (ok && got != want) {
			t.Errorf("%+v came back as %+v, %v", want, got, ok)
		}
	})
}

func FuzzParseCommand(f *testing.F) {
	for _, seed := range []string{
		`{"op":"subscribe","topic":"rush:3","cursor":"x"}`, `{"op":"unsubscribe","topic":"\u0000"}`, `{"op":1}`, "\xff", "null",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, refusal := parseCommand(text)
		if refusal != nil {
			return
		}
		if !json.Valid(text) || (c.Op != "subscribe" && c.Op != "unsubscribe") {
			t.Errorf("%q was accepted as %+v", text, c)
		}
		if c.Topic == "" || len(c.Topic) > 128 || !utf8.ValidString(c.Topic) || strings.ContainsAny(c.Topic, "\x00\r\n") {
			t.Errorf("%q gave the topic %q", text, c.Topic)
		}
	})
}
