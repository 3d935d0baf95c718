// Package lottery is the rule of a draw, and the public record by which anyone can check one. It stores
// nothing: the server deals by it, and "hubbub verify" checks by it. docs/lottery.md states the rule,
// which outside programs repeat, so it cannot change.
package lottery

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// NewSecret makes a secret that cannot be guessed from its Commitment.
func NewSecret() string {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // it never fails
	return hex.EncodeToString(secret)
}

// Commitment is what is shown of a secret until the tickets are frozen.
func Commitment(secret string) string { return hash(secret) }

// Seed joins all that decides the order. The tickets are in rising order, with those that are passed over.
func Seed(secret string, tickets []int64, beacon string) string {
	return hash(secret + "\n" + joinNumbers(tickets, ",") + "\n" + beacon)
}

func joinNumbers[N int | int64](numbers []N, separator string) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.FormatInt(int64(number), 10)
	}
	return strings.Join(texts, separator)
}

// Order gives the tickets from the first place to the last.
func Order(seed string, tickets []int64) []int64 {
	type hashed struct {
		sum    [sha256.Size]byte
		number int64
	}
	all := make([]hashed, len(tickets))
	for i, number := range tickets {
		all[i] = hashed{sha256.Sum256(strconv.AppendInt([]byte(seed+":"), number, 10)), number}
	}
	slices.SortFunc(all, func(a, b hashed) int { return bytes.Compare(a.sum[:], b.sum[:]) })
	order := make([]int64, len(all))
	for i, ticket := range all {
		order[i] = ticket.number
	}
	return order
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
