package server

import (
	"hubbub/internal/captcha"
	"hubbub/internal/ledger"
)

// challenge answers with a captcha of a kind that is good in one partition only.
func (c *call) challenge(p ledger.Partition, kind string) error {
	if err := c.limitWrite(); err != nil { // drawing costs about as much as a write
		return err
	}
	switch kind {
	case captcha.KindPow:
		pow, err := c.server.captchas.Pow(string(p))
		return c.ok(object{"kind": kind, "challenge": pow, "expires_at": pow.Expires}, err)
	case captcha.KindImage:
		var image captcha.Image
		var err error
		if !c.server.capacity.drawings.Run(c.ctx, func() { image, err = c.server.captchas.Image(string(p)) }) {
			return ledger.ErrOverloaded
		}
		return c.ok(struct {
			Kind string `json:"kind"`
			captcha.Image
		}{kind, image}, err)
	default:
		return c.ok(object{"kind": "none"}, nil)
	}
}

// proof checks the answer to a captcha. A wrong one gives the zero Proof, which the script refuses
// after it has looked for a repeat.
func (c *call) proof(p ledger.Partition, answer string) (ledger.Proof, error) {
	if answer == "" {
		return ledger.Proof{}, nil
	}
	solved, err := c.server.captchas.Verify(c.ctx, string(p), answer)
	return ledger.Proof(solved), err
}
