package money_test

import (
	"math/big"
	"strings"
	"testing"

	"hubbub/internal/money"
)

var spellings = map[string][]string{
	"500.00": {
		"500", "500.00", "500,00", "+500", "¥500", "￥５００．００", "500元", "RMB 500", "人民币500元整", "US$500", "$500.00 USD", "500 cny",
		"500.00 CR", "CHF 500.-", "500,- €", "000500", "500.000000", "\u200e500\u00a0€",
	},
	"-500.00": {
		"-500", "−500", "–500", "－500", "- 500.00", "500-", "500.00-", "(500)", "（500.00）", "($500.00)", "$(500.00)", "(500) USD", "-¥500",
		"¥-500", "500.00 DR", "500Dr", "(-500)",
	},
	"0.00":              {"0", "0.00", "-0.00", "¥0", "(0)"},
	"0.50":              {".5", "0,5", "0.500", "0,500"},
	"1200.50":           {"1,200.50", "1.200,50", "1 200,50", "1\u202f200,5", "1'200.50", "1’200.50", "1200.5"},
	"1234567.00":        {"1,234,567", "1.234.567", "12,34,567.00", "1 234 567"},
	"1234.567":          {"1,234.567", "1234,567"},
	"99999999999999.99": {"99,999,999,999,999.99"},
}

func TestAmountsAreReadExactly(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			got, err := money.Parse(text)
			if err != nil || got.Amount.String() != want || got.Ambiguous {
				t.Errorf("%q is %+v, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestOneSeparatorBeforeThreeDigitsIsAmbiguous(t *testing.T) {
	for text, want := range map[string]money.Reading{
		"¥1,200": {Amount: 1200 * money.Unit, Currency: "¥", Ambiguous: true},
		"-1.200": {Amount: -12 * money.Unit / 10, Ambiguous: true},
	} {
		if got, err := money.Parse(text); got != want || err != nil {
			t.Errorf("%q is %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestWhatIsNotAnAmountIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "-", "¥", "free", "5O0", "1e3", "1.2E+3", "5万", "500k", "50%", "(500", "500)", ")500(", "+500-", "-500 CR", "1,2,3", "1.2.3", "12,34.5",
		"1,200,50", "500 200 1", "5 0", "2027-03-01", "500/600", "0.00001", "100000000000000", "500 refund", "退500", "Rs.500", "NaN",
	} {
		if got, err := money.Parse(text); err == nil {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := money.Parse(text)
		if err != nil {
			return
		}
		if again, err := money.Parse(got.Amount.String()); err != nil || again.Amount != got.Amount {
			t.Errorf("%q is %s, which is read back as %+v, %v", text, got.Amount, again, err)
		}
		if negated, err := money.Parse("-" + text); err == nil && negated.Amount > 0 {
			t.Errorf("%q after a minus is %s", text, negated.Amount)
		}
		if exact, ok := new(big.Rat).SetString(text); ok && strings.Trim(text, "-.0123456789") == "" &&
			exact.Cmp(big.NewRat(int64(got.Amount), int64(money.Unit))) != 0 {
			t.Errorf("%q is read as %s", text, got.Amount)
		}
	})
}
