package demo

import (
	"strings"
	"testing"
)

func TestTheCrowdDoesNotRepeatItself(t *testing.T) {
	const aboutFourHours = 5000
	var crowd remarks
	said := map[string]bool{}
	for turn := range aboutFourHours {
		remark := crowd.next()
		if said[remark] || strings.ContainsAny(remark, "{}") {
			t.Fatalf("post %d is repeated or unfilled: %q", turn, remark)
		}
		said[remark] = true
	}
}
