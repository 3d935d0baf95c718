package keyed_test

import (
	"encoding/hex"
	"testing"

	"hubbub/internal/keyed"
)

// The second test case of RFC 4231.
func TestEverySumIsTheHMACOfItsOwnText(t *testing.T) {
	const want = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
	hash := keyed.New([]byte("Jefe"))
	for _, parts := range [][]string{{"what do ya want for nothing?"}, {"what do ya ", "", "want for nothing?"}} {
		hash.Sum("an earlier text, which is longer than the one that follows it")
		if sum := hash.Sum(parts...); hex.EncodeToString(sum[:]) != want {
			t.Errorf("the sum of %q is %x", parts, sum)
		}
	}
}
