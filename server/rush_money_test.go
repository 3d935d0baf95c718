package server_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

var pricedAt500 = sitetest.Object{"price": 500, "currency": "CNY", "payment_url": "https://pay.example/?code={payment_code}&for={plate}&sum={amount}"}

// wrongDeposit gives the id under which a deposit of the wrong amount was listed.
func wrongDeposit(answer sitetest.Answer) string {
	answer.WantError(http.StatusConflict, "wrong_amount")
	return string(regexp.MustCompile(`"deposit_id":"(\d+)"`).FindSubmatch(answer.Body)[1])
}

func TestADepositFindsItsHoldByItsCode(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, ann, admin := openRush(t, site, pricedAt500, "京A&1", "B2"), site.Guest(), site.Admin
		hold := sitetest.Decode[rush.Hold](r.claim(ann, "京A&1").Want(http.StatusCreated))
		code := hold.PaymentCode
		testkit.Equal(t, "the link", hold.PaymentURL, "https://pay.example/?code="+code+"&for=%E4%BA%ACA%261&sum=500.00")
		ann.Get(r.path + "/me/payment-qr").Want(http.StatusOK)
		site.Guest().Get(r.path+"/me/payment-qr").WantError(http.StatusNotFound, "not_found")
		for _, path := range []string{"", "/plates", "/me", "/me/history"} {
			testkit.Equal(t, "a stranger finds the code in "+path, strings.Contains(string(site.Guest().Get(r.path+path).Want(http.StatusOK).Body), code), false)
		}
		admin.Patch(r.path, sitetest.Object{"payment_url": "javascript:alert(1)"}).WantError(http.StatusUnprocessableEntity, "invalid_value")
		admin.Patch(r.path, sitetest.Object{"price": "1.200"}).WantError(http.StatusUnprocessableEntity, "ambiguous_amount")

		pay := func(code, reference string, amount any) sitetest.Answer {
			return admin.Post("/deposits", sitetest.Object{"payment_code": code, "reference": reference, "amount": amount})
		}
		pay(code[1:], "r1", "500").WantError(http.StatusUnprocessableEntity, "mistyped_payment_code")
		pay("AAAAAAAAAA", "r1", "500").WantError(http.StatusNotFound, "unknown_payment_code")
		pay(code, "r1", "$500").WantError(http.StatusUnprocessableEntity, "wrong_currency")
		pay(code, "r1", "").WantError(http.StatusUnprocessableEntity, "invalid_value")
		pay(code, "r1", 50).WantError(http.StatusConflict, "wrong_amount")
		admin.Post(r.path+"/holds/1/deposit", sitetest.Object{"reference": "r2", "amount": "500.01"}).WantError(http.StatusConflict, "wrong_amount")
		type answer struct {
			rush.HoldAddress
			rush.DepositOutcome
		}
		result := sitetest.Decode[answer](pay("deposit "+strings.ToLower(code), "r3", "¥500").Want(http.StatusOK))
		testkit.Equal(t, "the result", result, answer{HoldAddress: rush.HoldAddress{Rush: 1, Hold: 1}, DepositOutcome: rush.DepositOutcome{Outcome: rush.OutcomeSold}})
		admin.Get("/payment-codes/" + code).Want(http.StatusOK)

		wrong := sitetest.Decode[struct{ Deposits []rush.DepositRecord }](admin.Get(r.path + "/deposits?status=wrong_amount").Want(http.StatusOK)).Deposits
		r.office(fmt.Sprint("/deposits/", wrong[0].ID, "/refund"), nil)
		r.office(fmt.Sprint("/deposits/", wrong[1].ID, "/accept"), sitetest.Object{"reason": "near enough"})
		admin.Patch(fmt.Sprint(r.path, "/refunds/", wrong[0].ID), sitetest.Object{"status": "paid"}).Want(http.StatusOK)
		admin.Get(r.path + "/money").Want(http.StatusOK)
		ann.Get(r.path + "/me").Want(http.StatusOK)
		for export, want := range map[string]string{
			"money":    "received,3,1050.01,CNY\r\nsold,1,500.00,CNY\r\nwrong_amount,0,0.00,CNY\r\nrefund_due,1,500.01,CNY\r\nrefund_paid,1,50.00,CNY",
			"deposits": ",50.00,500.00,CNY,refund_paid,wrong_amount,", "refunds": ",500.01,CNY", "holds": code + ",500.00,CNY",
		} {
			if got := string(admin.Get(r.path + "/" + export + ".csv").Want(http.StatusOK).Body); !strings.Contains(got, want) {
				t.Errorf("%s.csv lacks %q:\n%s", export, want, got)
			}
		}
		site.AssertRebuildMatches()
	})
}

func TestCorrectionsAreInTheHistoryAndTheAuditLogWithTheirReasons(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, admin := openRush(t, site, pricedAt500, "A1", "A2"), site.Admin
		r.pay(r.hold(site.Guest(), "A1"), "r1")
		r.hold(site.Guest(), "A2")
		site.Guest().Post(r.path+"/draws", nil).Want(http.StatusAccepted)
		admin.Get(r.path + "/line").Want(http.StatusOK)
		admin.Delete(r.path+"/plates/1").WantError(http.StatusConflict, "sale_stands")
		for range 2 {
			once := admin.WithKey("once")
			plate := sitetest.Decode[rush.Plate](once.Patch(r.path+"/plates/1", sitetest.Object{"plate": "B1", "price": "600", "reason": "typo"}).Want(http.StatusOK))
			testkit.Equal(t, "the plate", plate, rush.Plate{ID: 1, Plate: "B1", Tier: "normal", State: "sold", Price: "600.00"})
			once.Do(http.MethodDelete, r.path+"/holds/1/deposit", sitetest.Object{"reason": "slip"}).Want(http.StatusNoContent)
			once.Delete(r.path + "/plates/2?reason=stolen").Want(http.StatusNoContent)
			once.Delete(r.path + "/line/1?reason=asked").Want(http.StatusNoContent)
		}
		var history, audit []string
		for _, e := range sitetest.Decode[struct{ Events []rush.Event }](admin.Get(r.path + "/history?per_page=6").Want(http.StatusOK)).Events {
			history = append(history, e.Type+" "+e.Reason+string(e.Changes))
		}
		testkit.Equal(t, "the history", history, []string{
			"wait.removed asked", "plate.withdrawn stolen", "hold.cancelled stolen", "hold.revived ", "deposit.taken_back slip",
			`plate.corrected typo{"plate":{"from":"A1","to":"B1"},"price":{"from":"","to":"600.00"}}`,
		})
		type entry struct {
			Action  string
			Details struct{ Reason string }
		}
		for _, e := range sitetest.Decode[struct{ Entries []entry }](admin.Get(r.path + "/audit").Want(http.StatusOK)).Entries[:4] {
			audit = append(audit, e.Action+" "+e.Details.Reason)
		}
		testkit.Equal(t, "the audit log", audit, []string{"wait_removed asked", "plate_withdrawn stolen", "deposit_undone slip", "plate_corrected typo"})
		site.AssertRebuildMatches()
	})
}

func TestEachCorrectionReachesTheWebhookSignedAndANewNameEveryList(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, admin, people := openRush(t, site, sitetest.Object{"entry": "roster", "price": "5"}, "A1"), site.Admin, []sitetest.Caller{site.Guest(), site.Guest()}
		r.upload("/roster/import", "person,name,code", "0,Anne,secret", "1,Bo,secret").Want(http.StatusOK)
		for i, who := range people {
			who.Post(r.path+"/entries", sitetest.Object{"person": fmt.Sprint(i), "code": "secret"}).Want(http.StatusOK)
			testkit.Check(t, who.Post(r.path+"/draws", nil).Err())
		}
		hook := setHook(t, site, r.path)
		short := func(reference string) string {
			return wrongDeposit(admin.Post(r.path+"/holds/1/deposit", sitetest.Object{"reference": reference, "amount": 4}))
		}
		refund := short("r1")
		r.office("/deposits/"+refund+"/refund", nil)
		admin.Patch(r.path+"/roster/0", sitetest.Object{"name": "Ann", "reason": "typo"}).Want(http.StatusOK)
		for _, path := range []string{"/holds", "/holds.csv", "/history", "/history.csv", "/refunds", "/refunds.csv", "/deposits", "/deposits.csv"} {
			list := string(admin.Get(r.path + path).Want(http.StatusOK).Body)
			testkit.Equal(t, "the new name alone is in "+path, strings.Contains(list, "Ann") && !strings.Contains(list, "Anne"), true)
		}
		r.upload("/deposits/import?dry_run=true", "plate,person,reference", "A1,ann,r9").Want(http.StatusOK)
		r.upload("/deposits/import?dry_run=true", "plate,person,reference", "A1,Anne,r9").WantError(http.StatusUnprocessableEntity, "invalid_rows")
		for _, status := range []string{"paid", "due", "void"} {
			admin.Patch(r.path+"/refunds/"+refund, sitetest.Object{"status": status}).Want(http.StatusOK)
		}
		r.office("/deposits/"+short("r2")+"/accept", nil)
		admin.Delete(r.path + "/holds/1/deposit").Want(http.StatusNoContent)
		admin.Delete(r.path + "/line/1").Want(http.StatusNoContent)
		admin.Delete(r.path + "/roster/1?reason=moved").Want(http.StatusNoContent)
		admin.Patch(r.path+"/roster/1", sitetest.Object{"reinstate": true}).Want(http.StatusOK)
		admin.Patch(r.path+"/plates/1", sitetest.Object{"tier": "premium"}).Want(http.StatusOK)
		admin.Delete(r.path + "/plates/1").Want(http.StatusNoContent)

		secret := hook.status().Secret
		for want := range strings.FieldsSeq(`deposit.wrong_amount deposit.refused refund.due person.corrected refund.paid refund.reinstated refund.voided
			deposit.wrong_amount deposit.accepted sale.completed deposit.taken_back hold.revived
			wait.removed person.struck person.reinstated plate.corrected hold.cancelled plate.withdrawn`) {
			told := hook.next()
			testkit.Contains(t, r.conform(told.body, "HoldEvent"), `"type":"`+want+`"`)
			testkit.Equal(t, want+" is signed", told.isSignedBy(secret), true)
		}
		testkit.Contains(t, string(admin.Get(r.path+"/history?person=Bo").Body), `"reason":"moved"`)
		people[0].Get(r.path + "/me/history").Want(http.StatusOK)
		site.AssertRebuildMatches()
	})
}

func TestALotterysPricesCanBeCorrectedButNotItsPlates(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r := openRush(t, site, sitetest.Object{"start": "lottery", "opens_at": time.Now().Add(time.Hour)}, "A1", "A2", "A3")
		site.Admin.Delete(r.path + "/plates/3").Want(http.StatusNoContent)
		site.Guest().Post(r.path+"/tickets", sitetest.Object{"choices": []string{"A1"}}).Want(http.StatusCreated)
		site.Admin.Patch(r.path+"/plates/1", sitetest.Object{"plate": "B1"}).WantError(http.StatusConflict, "lottery_fixed")
		site.Admin.Delete(r.path+"/plates/2").WantError(http.StatusConflict, "lottery_fixed")
		site.Admin.Patch(r.path+"/plates/1", sitetest.Object{"price": "5"}).Want(http.StatusOK)
		site.Admin.Patch(r.path, pricedAt500).Want(http.StatusOK)
		site.AssertRebuildMatches()
	})
}

func TestAReleasesHoldsHaveCodesAndItsRefundsCanBeMarked(t *testing.T) {
	t.Parallel()
	stores := testkit.BuiltIn(t)
	testkit.Check(t, os.WriteFile(store.SQLitePath(stores.DataDir), unzipped("testdata/releases/0.1/hubbub.db.gz"), 0o600))
	site := sitetest.Start(t, stores)
	admin := logInAs(site, "organiser", sitetest.Password)
	running := sitetest.Decode[rush.Hold](admin.Get("/rushes/2/holds/1").Want(http.StatusOK))
	paid := admin.Post("/deposits", sitetest.Object{"payment_code": running.PaymentCode, "reference": "new", "amount": "12"}).Want(http.StatusOK)
	testkit.Equal(t, "the outcome", sitetest.Decode[rush.DepositOutcome](paid).Outcome, rush.OutcomeSold)
	refund := sitetest.Decode[struct{ Refunds []rush.Refund }](admin.Get("/rushes/1/refunds").Want(http.StatusOK)).Refunds[0]
	marked := admin.Patch(fmt.Sprint("/rushes/1/refunds/", refund.ID), sitetest.Object{"status": "paid"}).Want(http.StatusOK)
	testkit.Equal(t, "the refund", sitetest.Decode[rush.DepositRecord](marked).Reference, "PAY-2")
	site.AssertRebuildMatches()
}
