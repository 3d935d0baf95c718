package captcha

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/altcha-org/altcha-lib-go"
)

// Assuming 50,000 hashes a second from plain JavaScript on a cheap phone, solving takes
// one second on average and two at most.
const maxNumber = 100_000

// With its number, a salt of this form fits one SHA-256 block. The final & keeps the number's digits
// from being moved into the expiry.
var saltForm = regexp.MustCompile(`^([0-9a-f]{24})\?expires=(\d+)&$`)

// A Pow is a proof-of-work challenge in the format of ALTCHA v1: find the number, from 0 to MaxNumber,
// whose decimal digits after Salt have the SHA-256 hash Challenge. The answer is the base64 of
// {algorithm, challenge, number, salt, signature} as JSON.
type Pow struct {
	Algorithm string    `json:"algorithm"`
	Challenge string    `json:"challenge"`
	MaxNumber int64     `json:"maxNumber"`
	Salt      string    `json:"salt"`
	Signature string    `json:"signature"`
	Expires   time.Time `json:"expires_at"`
}

// Pow issues a proof-of-work challenge for a scope, such as "contest:3".
func (s *Service) Pow(scope string) (Pow, error) {
	nonce, expires := s.fresh()
	c, err := altcha.CreateChallenge(altcha.ChallengeOptions{
		Algorithm: altcha.SHA256, MaxNumber: s.MaxNumber, HMACKey: s.powKey(scope), Salt: nonce, Expires: &expires,
	})
	if err != nil {
		return Pow{}, fmt.Errorf("make a proof-of-work challenge: %w", err)
	}
	return Pow{
		Algorithm: c.Algorithm, Challenge: c.Challenge, MaxNumber: c.MaxNumber, Salt: c.Salt, Signature: c.Signature, Expires: expires,
	}, nil
}

func (s *Service) powKey(scope string) string { return string(s.sign("pow", scope)) }

func (s *Service) verifyPow(scope, answer string) Solved {
	var payload altcha.Payload
	decoded, err := base64.StdEncoding.DecodeString(answer)
	if err != nil || json.Unmarshal(decoded, &payload) != nil || payload.Algorithm != string(altcha.SHA256) {
		return Solved{}
	}
	salt := saltForm.FindStringSubmatch(payload.Salt)
	if salt == nil {
		return Solved{}
	}
	expires, ok := s.unexpired(salt[2])
	if !ok {
		return Solved{}
	}
	// The library would check the expiry by its own clock.
	if ok, err := altcha.VerifySolutionSafe(payload, s.powKey(scope), false); err != nil || !ok {
		return Solved{}
	}
	return Solved{Kind: KindPow, ID: salt[1], Expires: expires}
}

// Solve does the work that a browser would, and gives the answer, or "" if the challenge has none.
func Solve(c Pow) string {
	want, err := hex.DecodeString(c.Challenge)
	if err != nil || len(want) != sha256.Size {
		return ""
	}
	salt := append(make([]byte, 0, len(c.Salt)+20), c.Salt...) // with room for any number
	for number := range c.MaxNumber + 1 {
		if sha256.Sum256(strconv.AppendInt(salt, number, 10)) == [sha256.Size]byte(want) {
			return encodeAnswer(altcha.Payload{
				Algorithm: c.Algorithm, Challenge: c.Challenge, Number: number, Salt: c.Salt, Signature: c.Signature,
			})
		}
	}
	return ""
}

func encodeAnswer(payload altcha.Payload) string {
	encoded, _ := json.Marshal(payload) // strings and a number cannot fail
	return base64.StdEncoding.EncodeToString(encoded)
}
