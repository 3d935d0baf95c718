package contestapi

import (
	"cmp"
	"encoding/base64"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/internal/qr"
	"hubbub/internal/sheet"
	"hubbub/server/httpx"
)

// A printedCode carries its own QR code, since asking for one would put the code in a URL.
type printedCode struct {
	contest.Code
	URL string `json:"url"`
	QR  string `json:"qr,omitempty"`
}

// codeLink has the code in its fragment, which a browser sends to no server and no log.
func codeLink(c *httpx.Call, id int64, code contest.Code) string {
	return fmt.Sprintf("%s/contests/%d#code=%s", c.BaseURL(), id, code.Code)
}

func (h handlers) issueCodes(c *httpx.Call, id int64) error {
	var body struct {
		Count int64 `json:"count"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.Created(h.contests.IssueCodes(c.Ctx, c.Request(), id, body.Count))
}

func (h handlers) listCodes(c *httpx.Call, id int64) error {
	page, pageErr := c.QueryPage(100)
	after, afterErr := c.QueryInt("after", 0, 0, httpx.MaxID)
	withQR, qrErr := c.QueryBool("qr")
	if err := cmp.Or(pageErr, afterErr, qrErr); err != nil {
		return err
	}
	codes, total, err := h.contests.Codes(c.Ctx, id, after, page)
	printed := make([]printedCode, len(codes))
	for i := 0; err == nil && i < len(codes); i++ {
		printed[i] = printedCode{Code: codes[i], URL: codeLink(c, id, codes[i])}
		if withQR {
			printed[i].QR, err = inlineQR(printed[i].URL)
		}
	}
	return c.OK(httpx.Object{"codes": printed, "total": total}, err)
}

func inlineQR(link string) (string, error) {
	image, err := qr.QR(link)
	return "data:" + qr.ContentType + ";base64," + base64.StdEncoding.EncodeToString(image), err
}

func (h handlers) exportCodes(c *httpx.Call, id int64, out sheet.Writer) error {
	return h.contests.ExportCodes(c.Ctx, id, func(code contest.Code) string { return codeLink(c, id, code) }, out)
}
