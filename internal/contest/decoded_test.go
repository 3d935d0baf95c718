package contest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestATextIsDecodedOnceAndFewAreKept(t *testing.T) {
	var texts decodedTexts[[]string]
	first, _ := texts.decode(`["a"]`)
	if again, err := texts.decode(`["a"]`); err != nil || &again[0] != &first[0] {
		t.Errorf("the same text gave %v, %v, and not the first result", again, err)
	}
	for range 2 {
		if _, err := texts.decode(`["a"`); err == nil {
			t.Error("a broken text was decoded")
		}
	}
	for i := range 25 {
		want := fmt.Sprint(i, strings.Repeat("x", maxDecodedBytes/10))
		if got, err := texts.decode(`["` + want + `"]`); err != nil || got[0] != want || len(texts.values) > 10 {
			t.Fatalf("text %d: %v, with %d kept", i, err, len(texts.values))
		}
	}
}

func TestASummaryIsDecodedWhole(t *testing.T) {
	c := Contest{ID: 7, Settings: Defaults(), Categories: Categories{{ID: 1, Name: "青年 <b>", Candidates: 2}}, Version: 3, CreatedAt: 1_700_000_000_123}
	c.Title, c.ClosesAt, c.Color, c.EmailDomains, c.SubmissionsOpenAt = "A \"title\"", 1_800_000_000_000, "#aa3366", "example.org", 1_750_000_000_000
	if got, err := new(decodedTexts[Contest]).decode(summarise(c)); err != nil || !reflect.DeepEqual(got, c) {
		t.Errorf("got %+v, %v; want %+v", got, err, c)
	}
}
