package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"hubbub/internal/fair"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

const (
	minPasswordLength = 8
	maxPasswordLength = 256

	// Each hash takes 19 MiB, so only a few run at once. Past the queue's end, the busiest address gets a 503.
	maxHashesAtOnce = 8
	maxQueuedHashes = 2048
)

// A HashCost is the work of one Argon2id hash. It is stored with each hash, so a later release can raise it.
type HashCost struct {
	MemoryKiB, Passes uint32
	Threads           uint8
}

var defaultHashCost = HashCost{MemoryKiB: 19 << 10, Passes: 2, Threads: 1}

const costFormat = "m=%d,t=%d,p=%d"

func checkPassword(field, password string) error {
	if length := utf8.RuneCountInString(password); length < minPasswordLength || length > maxPasswordLength {
		invalid := fault.InvalidField(field, "must have %d to %d characters", minPasswordLength, maxPasswordLength)
		invalid.Code = "invalid_password"
		return invalid
	}
	return nil
}

// A hasher runs Argon2id for a few callers at a time. Their addresses take turns.
type hasher struct {
	queue *fair.Queue
	cost  HashCost
}

func newHasher(cost HashCost) *hasher {
	return &hasher{fair.NewQueue(min(fair.Cores, maxHashesAtOnce), maxQueuedHashes), cmp.Or(cost, defaultHashCost)}
}

// nobodysHash is checked for an unknown username, so that the answer takes as long.
func (h *hasher) nobodysHash() string { return encodeHash(h.cost, make([]byte, 16), make([]byte, 32)) }

// hash returns a password's hash in the PHC string format.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // it never fails
	key, err := h.derive(ctx, password, salt, h.cost)
	return encodeHash(h.cost, salt, key), err
}

// verify gives wrong if the password is not the hash's.
func (h *hasher) verify(ctx context.Context, password, hash string, wrong error) error {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return errors.New("a stored password hash is damaged")
	}
	var c HashCost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.MemoryKiB, &c.Passes, &c.Threads)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return fmt.Errorf("a stored password hash is damaged: %w", err)
	}
	got, err := h.derive(ctx, password, salt, c)
	if err == nil && subtle.ConstantTimeCompare(got, want) != 1 {
		return wrong
	}
	return err
}

func (h *hasher) derive(ctx context.Context, password string, salt []byte, c HashCost) (key []byte, err error) {
	ran := h.queue.Run(ctx, func() {
		// Keyboards differ in how they compose accents, and an input method may type full-width letters.
		key = argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.Passes, c.MemoryKiB, c.Threads, 32)
	})
	if !ran {
		return nil, ledger.ErrOverloaded
	}
	return key, nil
}

func encodeHash(c HashCost, salt, key []byte) string {
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.MemoryKiB, c.Passes, c.Threads,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key))
}
