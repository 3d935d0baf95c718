package captcha

import (
	"bytes"
	"context"
	"crypto/hmac"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"strconv"
	"strings"
	"time"

	drawing "github.com/dchest/captcha"
	"github.com/redis/go-redis/v9"
	"golang.org/x/text/width"
)

const (
	imageDigits = 6
	// A guess is remembered this long past its challenge's end, for nodes whose clocks are behind.
	clockAllowance = 5 * time.Minute
)

// An Image is a challenge to read digits. The answer is the ID, a colon and the digits. Only the first
// guess counts, so after a wrong one the browser needs a new Image.
type Image struct {
	ID string `json:"id"`
	// Image is a PNG as a data URL.
	Image   string    `json:"image"`
	Length  int       `json:"length"`
	Expires time.Time `json:"expires_at"`
}

// Image issues an image challenge for a scope, such as "contest:3".
func (s *Service) Image(scope string) (Image, error) {
	nonce, expires := s.fresh()
	id := s.imageID(scope, nonce, strconv.FormatInt(expires.Unix(), 10))
	digits := []byte(s.Digits(id))
	for i := range digits {
		digits[i] -= '0'
	}
	picture := drawing.NewImage(id, digits, drawing.StdWidth, drawing.StdHeight)
	picture.Palette[0] = color.White // dark digits on the library's clear ground vanish on a dark page
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture.Paletted); err != nil {
		return Image{}, fmt.Errorf("draw a captcha: %w", err)
	}
	url := "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())
	return Image{ID: id, Image: url, Length: imageDigits, Expires: expires}, nil
}

// Digits gives what the image with this ID shows. They follow from the secret, so a test that shares
// the site's secret can answer, and nobody else can.
func (s *Service) Digits(id string) string {
	padded := fmt.Sprintf("%020d", binary.BigEndian.Uint64(s.sign("digits", id)))
	return padded[len(padded)-imageDigits:]
}

func (s *Service) imageID(scope, nonce, expires string) string {
	return nonce + "." + expires + "." + hex.EncodeToString(s.sign("image", scope, nonce, expires)[:16])
}

func (s *Service) verifyImage(ctx context.Context, scope, id, guess string) (Solved, error) {
	parts := strings.Split(id, ".")
	if len(parts) != 3 || !hmac.Equal([]byte(id), []byte(s.imageID(scope, parts[0], parts[1]))) {
		return Solved{}, nil
	}
	expires, ok := s.unexpired(parts[1])
	if !ok {
		return Solved{}, nil
	}
	// Chinese keyboards type full-width digits.
	guess = strings.Join(strings.Fields(width.Narrow.String(guess)), "")
	right := hmac.Equal([]byte(guess), []byte(s.Digits(id)))
	firstWasRight, err := s.recordGuess(ctx, parts[0], right, expires)
	if err != nil || !right || !firstWasRight {
		return Solved{}, err
	}
	return Solved{Kind: KindImage, ID: parts[0], Expires: expires}, nil
}

// recordGuess keeps the outcome of a challenge's first guess, and gives it.
func (s *Service) recordGuess(ctx context.Context, nonce string, right bool, expires time.Time) (bool, error) {
	first, err := s.redis.SetArgs(ctx, s.keyPrefix+"guess:"+nonce, strconv.FormatBool(right),
		redis.SetArgs{Mode: "NX", Get: true, TTL: expires.Sub(s.Now()) + clockAllowance}).Result()
	if errors.Is(err, redis.Nil) {
		return right, nil
	}
	if err != nil {
		return false, fmt.Errorf("record a captcha guess: %w", err)
	}
	return first == "true", nil
}
