package rush

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/sheet"
)

// A hold's number as the console shows it, #1, or as a spreadsheet may save it, 1.0 or 1,024.
var holdNumberText = regexp.MustCompile(`^(?i:#|no\.?|\+)? ?(\d+|\d{1,3}(?:,\d{3})+)(?:[.,]00?)? ?号?$`)

// holdNumber is zero for text that is not one.
func holdNumber(text string) int64 {
	match := holdNumberText.FindStringSubmatch(norm.NFKC.String(text))
	if match == nil {
		return 0
	}
	id, _ := strconv.ParseInt(strings.ReplaceAll(match[1], ",", ""), 10, 64)
	return id
}

// codedHolds gives the holds, in any rush, whose payment codes are anywhere in a row.
func (b *holdIndex) codedHolds(line payment.Line) (holds []HoldAddress) {
	for _, code := range b.rowCodes[line.Number] {
		if at, found := b.codes[code]; found && !slices.Contains(holds, at) {
			holds = append(holds, at)
		}
	}
	return holds
}

// holdOf finds the hold that a row pays for, or else refuses the row or leaves it out.
func (f *depositSheet) holdOf(line payment.Line) *HoldRecord {
	number, typed, code := line.Get("hold_id"), line.Get("plate"), line.Get("payment_code")
	coded, numbered := f.codedHolds(line), f.holds[holdNumber(number)]
	hold := numbered
	switch {
	case len(coded) > 1:
		f.setAside(line, "several_codes", "The row has the payment codes of more than one hold. Record it by hand.", nil)
		return nil
	case len(coded) == 1 && coded[0].Rush != f.rush:
		rush := strconv.FormatInt(coded[0].Rush, 10)
		f.setAside(line, "other_rush", "The payment code is of rush "+rush+". Import the file there too.", sheet.Values{"rush_id": rush})
		return nil
	case len(coded) == 1:
		hold = f.holds[coded[0].Hold]
	case code != "":
		refusal := whyNoHold(code)
		f.Refuse(line.Number, refusal.Code, refusal.Message, nil)
		return nil
	case number == "" && typed != "":
		return f.holdOnPlate(line)
	case number == "" && f.isStatement():
		f.setAside(line, "no_code", "No payment code was found in the row. If it is for a hold, record it by hand.", nil)
		return nil
	case number == "":
		f.Refuse(line.Number, "hold_needed", "The row needs a payment code, a hold_id or a plate.", nil)
		return nil
	case hold == nil:
		f.Refuse(line.Number, ErrUnknownHold.Code, fmt.Sprintf("There is no hold %q. A hold_id is a whole number, as the export of holds shows it.", number), nil)
		return nil
	}
	// Beside a code, an order number that is no hold's is the bank's own, and the payer may be the holder's relative.
	otherPlate := typed != "" && !slices.Contains(f.plates.everNamed(typed), hold.PlateID)
	if otherPlate || numbered != nil && (numbered != hold || !f.belongsTo(hold, line.Get("person"))) {
		id := strconv.FormatInt(cmp.Or(numbered, hold).ID, 10)
		f.Refuse(line.Number, "hold_mismatch", "Hold "+id+" is for another plate, person or payment code.", sheet.Values{"hold_id": id})
		return nil
	}
	return hold
}

// isStatement tells a bank's list of all that came in, whose remarks have codes, from an office's list of deposits.
func (f *depositSheet) isStatement() bool {
	return len(f.codes) > 0 && !slices.Contains(f.Columns, "hold_id") && !slices.Contains(f.Columns, "plate")
}

// setAside leaves out a row that brought money, but not for one hold of this rush.
func (f *depositSheet) setAside(line payment.Line, why payment.Verdict, message string, values sheet.Values) {
	f.unmatched = append(f.unmatched, line.Number)
	f.list(line, sheet.Note{Code: string(why), Message: message, Values: values})
}

// holdOnPlate takes the payer's newest hold. It never guesses the payer, since a late deposit would
// then buy the plate for whoever has it now.
func (f *depositSheet) holdOnPlate(line payment.Line) *HoldRecord {
	holds := f.holdsOn(line.Get("plate"), line.Get("person"))
	if len(holds) == 0 {
		f.Refuse(line.Number, ErrUnknownHold.Code, fmt.Sprintf("No hold on %q matches this row.", line.Get("plate")), nil)
		return nil
	}
	var newest, standing *HoldRecord
	for _, h := range holds {
		if _, repeat := f.uses[line.About].repeatedBy(f.rush, deposit{Hold: h.ID}); repeat {
			return h
		}
		if newest = h; !h.State.ended() {
			standing = h
		}
	}
	if f.restored && line.Get("person") == "" || slices.ContainsFunc(holds, func(h *HoldRecord) bool { return h.Person != newest.Person }) {
		f.Refuse(line.Number, "person_needed", "More than one person may have held "+line.Get("plate")+". Give the payer's id or the hold_id.",
			sheet.Values{"plate": line.Get("plate")})
		return nil
	}
	return cmp.Or(standing, newest)
}

// amountOf reads what a row paid. Where its columns differ, it takes one that is not what is due. It refuses
// the row only for a hold with an amount, since otherwise nothing depends on it.
func (f *depositSheet) amountOf(line payment.Line, due money.Text) (paid money.Text, ok bool) {
	table := f.Table
	if due == "" {
		table = &sheet.Table{}
	}
	for _, sum := range line.Sums() {
		if paid = readCell(table, line.Row, f.reader, sum.Heading, sum.Text); paid != due {
			return paid, paid != "" || due == ""
		}
	}
	return paid, true
}
