package rushapi

import (
	"hubbub/internal/account"
	"hubbub/internal/rush"
	"hubbub/server/httpx"
)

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
