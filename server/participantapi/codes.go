package participantapi

import (
	"cmp"
	"encoding/base64"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/qr"
	"hubbub/internal/sheet"
	"hubbub/server/httpx"
)

// A printedCode carries its own QR code, since asking for one would put the code in a URL.
type printedCode struct {
	participant.Code
	URL string `json:"url"`
	QR  string `json:"qr,omitempty"`
}

// printed has the code in its link's fragment, which a browser sends to no server and no log.
func (h Lists) printed(c *httpx.Call, id int64, code participant.Code) printedCode {
	if code.Cancelled {
		return printedCode{Code: code}
	}
	return printedCode{Code: code, URL: fmt.Sprintf("%s/%s/%d#code=%s", c.BaseURL(), h.Kind.Table, id, code.Code)}
}

func (p *printedCode) addQR() error {
	if p.Cancelled {
		return nil
	}
	image, err := qr.QR(p.URL)
	p.QR = "data:" + qr.ContentType + ";base64," + base64.StdEncoding.EncodeToString(image)
	return err
}

func (h Lists) issueCodes(c *httpx.Call, id int64) error {
	var body struct {
		Count int64 `json:"count"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.Created(h.Lists.IssueCodes(c.Ctx, c.Request(), id, body.Count))
}

func (h Lists) listCodes(c *httpx.Call, id int64) error {
	page, pageErr := c.QueryPage(100)
	after, afterErr := c.QueryInt("after", 0, 0, httpx.MaxID)
	from, fromErr := c.QueryInt("from", 0, 0, httpx.MaxID)
	withQR, qrErr := c.QueryBool("qr")
	if err := cmp.Or(pageErr, afterErr, fromErr, qrErr); err != nil {
		return err
	}
	codes, total, err := h.Lists.Codes(c.Ctx, id, max(after, from-1), page)
	printed := make([]printedCode, len(codes))
	for i := 0; err == nil && i < len(codes); i++ {
		if printed[i] = h.printed(c, id, codes[i]); withQR {
			err = printed[i].addQR()
		}
	}
	return c.OK(httpx.Object{"codes": printed, "total": total}, err)
}

func (h Lists) replaceCode(c *httpx.Call, id, number int64) error {
	reason, err := c.Reason()
	if err != nil {
		return err
	}
	code, err := h.Lists.ReplaceCode(c.Ctx, c.Request(), id, number, reason)
	if err != nil {
		return err
	}
	printed := h.printed(c, id, code)
	err = printed.addQR()
	return c.Created(printed, err)
}

var codeHeader = []string{"number", "code", "url", "used"}

// exportCodes leaves out those that are cancelled, since the file is for sending codes out.
func (h Lists) exportCodes(c *httpx.Call, id int64, out sheet.Writer) error {
	const pageSize = 5000
	return event.EachInPages(func(last participant.Code) ([]participant.Code, error) {
		codes, _, err := h.Lists.Codes(c.Ctx, id, last.Number, event.Page{Limit: pageSize})
		return codes, err
	}, func(code participant.Code) error {
		if code.Cancelled {
			return nil
		}
		return out.Write(code.Number, code.Code, h.printed(c, id, code).URL, event.YesOrNo(code.Used))
	})
}
