package rushapi

import (
	"hubbub/internal/account"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/qr"
	"hubbub/internal/rush"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

func (h handlers) moneyRoutes() []httpx.Route {
	return []httpx.Route{
		httpx.Post("/deposits", httpx.Operator, h.depositByCode),
		httpx.Post("/rushes/{id}/holds/{hold}/deposit", httpx.Operator, eventapi.WritePart("hold", h.rushes.Pay)),
		httpx.Slow(httpx.Post("/rushes/{id}/deposits/import", httpx.Operator, httpx.WithID(h.importDeposits))),
		httpx.Get("/rushes/{id}/refunds", httpx.Operator, eventapi.WithPage(h.listRefunds)),
		httpx.Get("/payment-codes/{code}", httpx.Operator, h.findCode),
		httpx.Get("/rushes/{id}/deposits", httpx.Operator, httpx.WithID(h.listDeposits)),
		httpx.Get("/rushes/{id}/money", httpx.Operator, httpx.WithID(h.money)),
		httpx.Get("/rushes/{id}/me/payment-qr", httpx.Person, h.visible(h.paymentQR)),
		httpx.Get("/rushes/{id}/me/history", httpx.Person, h.visible(h.ownHistory)),
	}
}

func (h handlers) depositByCode(c *httpx.Call) error {
	var body struct {
		Code string `json:"payment_code"`
		rush.Payment
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	at, err := h.holdWithCode(c, body.Code)
	if err != nil {
		return err
	}
	outcome, err := h.rushes.Pay(c.Ctx, c.Request(), at.Rush, at.Hold, body.Payment)
	return c.OK(struct {
		rush.HoldAddress
		rush.DepositOutcome
	}{at, outcome}, err)
}

func (h handlers) findCode(c *httpx.Call) error {
	return c.OK(h.holdWithCode(c, c.Param("code")))
}

func (h handlers) listDeposits(c *httpx.Call, id int64) (err error) {
	filter := rush.DepositFilter{Status: rush.DepositStatus(c.Query("status"))}
	if filter.Hold, err = c.QueryInt("hold_id", 0, 1, httpx.MaxID); err != nil {
		return err
	}
	page, err := c.QueryPage(50)
	if err != nil {
		return err
	}
	deposits, total, err := h.rushes.Deposits(c.Ctx, id, filter, page)
	for i := range deposits {
		hidePayer(c, &deposits[i].Person, &deposits[i].Name)
	}
	return c.OK(httpx.Object{"deposits": deposits, "total": total}, err)
}

func (h handlers) money(c *httpx.Call, id int64) error { return c.OK(h.rushes.Money(c.Ctx, id)) }

var errNothingToPay = fault.NotFound("not_found", "You have no hold with a link to pay by.")

func (h handlers) paymentQR(c *httpx.Call, id int64) error {
	standing, err := h.rushes.Standing(c.Ctx, id, c.Caller())
	if err != nil {
		return err
	}
	if standing.Hold == nil || standing.Hold.PaymentURL == "" {
		return errNothingToPay
	}
	image, err := qr.QR(standing.Hold.PaymentURL)
	return c.Send(qr.ContentType, image, err)
}

func (h handlers) ownHistory(c *httpx.Call, id int64) error {
	events, err := h.rushes.OwnHistory(c.Ctx, id, c.Caller())
	return c.OK(httpx.Object{"events": events}, err)
}

// readDecimalMark reads an import's answer to ambiguous_amount.
func readDecimalMark(c *httpx.Call) (money.DecimalMark, error) {
	mark := money.DecimalMark(c.Query("decimal"))
	if mark == "" {
		return "", nil
	}
	return mark, event.OneOf("decimal", mark, money.Point, money.Comma)
}

func (h handlers) importDeposits(c *httpx.Call, id int64) error {
	upload, err := c.UploadSheet()
	if err != nil {
		return err
	}
	answers := payment.Answers{Paid: c.Values["paid"], Unpaid: c.Values["unpaid"]}
	if answers.Decimal, err = readDecimalMark(c); err != nil {
		return err
	}
	return c.OK(h.rushes.ImportDeposits(c.Ctx, c.Request(), id, upload, answers))
}

func (h handlers) listRefunds(c *httpx.Call, id int64, page event.Page) error {
	refunds, total, err := h.rushes.Refunds(c.Ctx, id, page)
	for i := range refunds {
		hidePayer(c, &refunds[i].Person, &refunds[i].Name)
	}
	return c.OK(httpx.Object{"refunds": refunds, "total": total}, err)
}

// hidePayer blanks who a hold or a deposit belongs to, and what was said of them, for those who only handle the money.
func hidePayer(c *httpx.Call, fields ...*string) {
	if c.Who.Scope.Duty != account.Deposits {
		return
	}
	for _, field := range fields {
		*field = ""
	}
}

// answerDeposit makes the function that answers with one deposit.
func answerDeposit(c *httpx.Call) func(rush.DepositRecord, error) error {
	return func(deposit rush.DepositRecord, err error) error {
		hidePayer(c, &deposit.Person, &deposit.Name)
		return c.OK(deposit, err)
	}
}

// holdWithCode finds a hold on the whole site, so it must itself keep the caller to their events.
func (h handlers) holdWithCode(c *httpx.Call, code string) (rush.HoldAddress, error) {
	at, err := h.rushes.FindCode(c.Ctx, code)
	if err != nil {
		return at, err
	}
	return at, c.CheckEvent(string(rush.Partition(at.Rush)))
}
