package server

import (
	"cmp"
	"encoding/base64"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/internal/qr"
	"hubbub/internal/sheet"
)

// A printedCode carries its own QR code, since asking for one would put the code in a URL.
type printedCode struct {
	contest.Code
	URL string `json:"url"`
	QR  string `json:"qr,omitempty"`
}

// codeLink has the code in its fragment, which a browser sends to no server and no log.
func (c *call) codeLink(id int64, code contest.Code) string {
	return fmt.Sprintf("%s/contests/%d#code=%s", c.baseURL(), id, code.Code)
}

func (h contestAPI) issueCodes(c *call, id int64) error {
	var body struct {
		Count int64 `json:"count"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.created(h.service.IssueCodes(c.ctx, id, body.Count))
}

func (h contestAPI) listCodes(c *call, id int64) error {
	window, windowErr := c.window(100)
	after, afterErr := c.number("after", 0, 0, maxID)
	withQR, qrErr := c.flag("qr")
	if err := cmp.Or(windowErr, afterErr, qrErr); err != nil {
		return err
	}
	codes, total, err := h.service.Codes(c.ctx, id, after, window)
	printed := make([]printedCode, len(codes))
	for i := 0; err == nil && i < len(codes); i++ {
		printed[i] = printedCode{Code: codes[i], URL: c.codeLink(id, codes[i])}
		if withQR {
			printed[i].QR, err = inlineQR(printed[i].URL)
		}
	}
	return c.ok(object{"codes": printed, "total": total}, err)
}

func inlineQR(link string) (string, error) {
	image, err := qr.QR(link)
	return "data:" + qr.ContentType + ";base64," + base64.StdEncoding.EncodeToString(image), err
}

func (h contestAPI) exportCodes(c *call, id int64, out sheet.Writer) error {
	return h.service.ExportCodes(c.ctx, id, func(code contest.Code) string { return c.codeLink(id, code) }, out)
}
