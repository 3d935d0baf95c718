// Package captcha issues and checks two self-hosted challenges: proof of work and an image of digits.
// Issuing stores nothing: a challenge is signed for one scope, so any node with the secret can check it.
//
// Verify does not spend a solution. Its caller spends Solved.ID together with the write that it pays for.
package captcha

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// The kinds of challenge, spelled as in an event's settings.
const (
	KindPow   = "pow"
	KindImage = "image"
)

// Lifetime is how long a challenge can be answered.
const Lifetime = 10 * time.Minute

// Several times the longest true answer.
const maxAnswerBytes = 2048

// A Service issues and checks challenges. It is safe for concurrent use.
type Service struct {
	// Now is the clock. Replace it before the first use, if at all.
	Now func() time.Time
	// MaxNumber is the most hashes that a proof of work takes. The same rule holds for changing it.
	MaxNumber int64

	secret    []byte
	redis     redis.UniversalClient
	keyPrefix string
}

// Solved is a challenge that was answered rightly. The zero value means that none was.
type Solved struct {
	// Kind must be compared with the kind that the event asks for.
	Kind string
	// ID is the same for every spelling of one solution, and differs between challenges.
	ID string
	// Expires is when Verify stops accepting it, so the record of its spending may go soon after.
	Expires time.Time
}

// New makes a Service. The secret must be the same on every node. Redis keeps the guesses at images.
func New(secret []byte, client redis.UniversalClient, keyPrefix string) *Service {
	return &Service{Now: time.Now, MaxNumber: maxNumber, secret: slices.Clone(secret), redis: client, keyPrefix: keyPrefix}
}

// Verify checks an answer of either kind. One that is empty, wrong, expired or for another scope gives
// the zero Solved. An error means that Redis failed.
func (s *Service) Verify(ctx context.Context, scope, answer string) (Solved, error) {
	if len(answer) > maxAnswerBytes {
		return Solved{}, nil
	}
	if id, guess, ok := strings.Cut(answer, ":"); ok { // base64 has no colon
		return s.verifyImage(ctx, scope, id, guess)
	}
	return s.verifyPow(scope, answer), nil
}

// sign keeps the secret's uses apart by purpose, and the parts apart by their lengths.
func (s *Service) sign(purpose string, parts ...string) []byte {
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte("captcha " + purpose))
	for _, part := range parts {
		mac.Write(fmt.Appendf(nil, " %d:%s", len(part), part))
	}
	return mac.Sum(nil)
}

// fresh gives a new challenge its id and its end.
func (s *Service) fresh() (nonce string, expires time.Time) {
	var random [12]byte
	_, _ = rand.Read(random[:]) // never fails
	return hex.EncodeToString(random[:]), time.Unix(s.Now().Add(Lifetime).Unix(), 0).UTC()
}

// unexpired reads a challenge's end, in Unix seconds, and tells whether it is still to come.
func (s *Service) unexpired(seconds string) (time.Time, bool) {
	n, err := strconv.ParseInt(seconds, 10, 64)
	expires := time.Unix(n, 0).UTC()
	return expires, err == nil && s.Now().Before(expires)
}
