package rush

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/money"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

const (
	maxPlates      = 200_000
	maxPlateLength = 64
	// What people type is looked at only up to this size.
	maxTypedBytes = 1024
	// A release further off than this is a mistyped year, or another system's "never".
	maxReleaseYears = 100
)

var (
	plateSpellings = []string{
		"number", "item", "plate number", "plate no", "license plate", "licence plate", "number plate", "seat", "seat number",
		"车牌", "车牌号", "车牌号码", "号牌", "号牌号码", "号码", "座位", "座位号",
	}
	plateColumns = append([]sheet.Column{
		// In a sheet of deposits, a phone number would be the payer's.
		{
			Name: "plate", Required: true, Identifier: true,
			Spellings: slices.Concat(plateSpellings, []string{"phone", "phone number", "手机号", "手机号码", "电话号码"}),
		},
		{Name: "tier", Spellings: []string{"等级"}},
		{Name: "release_at", Spellings: []string{"release", "release time", "放号时间", "投放时间"}},
	}, priceColumns...)
	tierSpellings = map[label.Identity]string{"NORMAL": TierNormal, "普通": TierNormal, "PREMIUM": TierPremium, "靓号": TierPremium, "靚號": TierPremium}
)

// A plateSheet is the rows of a file that are good in themselves.
type plateSheet struct {
	*sheet.Table
	plates []plateRow
	// rows gives the row of each identity.
	rows   map[string]int
	latest event.Time
}

// PlateOptions are what an import of plates takes besides its file.
type PlateOptions struct {
	// ReleaseAt is when plates without a time of their own appear. Zero is at once.
	ReleaseAt event.Time
	// Resell confirms plates that another rush has sold or holds.
	Resell  bool
	Decimal money.DecimalMark
}

// ImportPlates adds all of a file's plates, or none.
func (s *Service) ImportPlates(ctx context.Context, request ledger.Request, id int64, upload event.Import, options PlateOptions) (sheet.Result, error) {
	r, err := readRush(ctx, s.db, id)
	if err != nil {
		return sheet.Result{}, err
	}
	if r.Lottery.fixed() {
		return sheet.Result{}, ErrLotteryFixed
	}
	now := event.At(time.Now())
	if options.ReleaseAt > latestRelease(now) {
		return sheet.Result{}, fault.InvalidField("release_at", "must be within %d years from now", maxReleaseYears)
	}
	table, err := sheet.Read(upload.File, plateColumns, upload.Options)
	if err != nil {
		return sheet.Result{}, err
	}
	file := readPlates(table, r.Zone(), cmp.Or(options.ReleaseAt, now), now)
	file.readPrices(r.Pricing, options.Decimal)
	file.warnOfClose(r.ClosesAt, now)
	if err := file.checkResale(ctx, s.db, id, options.Resell); err != nil {
		return sheet.Result{}, err
	}
	if upload.DryRun {
		_, err = file.checkAgainst(ctx, s.db, r)
	} else {
		_, err = s.edit(ctx, request, id, kindPlatesImported, func(e *editor) (any, error) {
			if e.rush.Currency != r.Currency {
				file.readPrices(e.rush.Pricing, options.Decimal)
			}
			return map[string]int{"imported": len(file.plates)}, file.store(ctx, e, now)
		})
	}
	if err != nil {
		return sheet.Result{}, err
	}
	return table.Result()
}

func latestRelease(now event.Time) event.Time {
	return event.At(now.In(time.UTC).AddDate(maxReleaseYears, 0, 0))
}

func readPlates(table *sheet.Table, zone *time.Location, releaseAt, now event.Time) *plateSheet {
	file := &plateSheet{Table: table, rows: make(map[string]int, len(table.Rows)), latest: latestRelease(now)}
	var dated, overdue int
	for _, row := range table.Rows {
		p := plateRow{label: row.Get("plate"), identity: string(label.Of(row.Get("plate"))), releaseAt: releaseAt}
		p.tier, p.tierGiven = tierSpellings[label.Of(row.Get("tier"))]
		if own := row.Time("release_at", zone); !own.IsZero() {
			if p.releaseAt = event.At(own); !row.HasOffset("release_at") {
				p.releaseClock = clockOf(own)
			}
		}
		if file.accept(row, p) {
			file.plates, file.rows[p.identity] = append(file.plates, p), row.Number
		}
		if p.releaseAt > now {
			dated++
		} else if p.releaseAt < now {
			overdue++
		}
	}
	table.WarnCount("dated_plates", dated, "Plates that stay hidden until their release time: %d.")
	table.WarnCount("overdue_plates", overdue, "Plates whose release time has passed, and which appear at once: %d.")
	return file
}

func (f *plateSheet) warnOfClose(closesAt, now event.Time) {
	unreachable := 0
	for _, p := range f.plates {
		if closesAt != 0 && p.releaseAt >= closesAt && p.releaseAt > now {
			unreachable++
		}
	}
	f.WarnCount("released_after_close", unreachable, "Plates whose release time is not before the close, so that nobody can claim them: %d.")
}

func (p plateRow) isPlate() bool {
	return p.identity != "" && event.IsLine(p.label, maxPlateLength) && len(p.identity) <= maxTypedBytes
}

func (f *plateSheet) accept(row sheet.Row, p plateRow) bool {
	switch first, tier := f.rows[p.identity], row.Get("tier"); {
	case !p.isPlate():
		f.Refuse(row.Number, "invalid_plate", fmt.Sprintf("A plate must be one line of at most %d characters, and more than punctuation.", maxPlateLength),
			sheet.Values{"plate": p.label, "limit": strconv.Itoa(maxPlateLength)})
	case label.LooksGarbled(p.label):
		f.Refuse(row.Number, "garbled_plate",
			p.label+" looks garbled. The file's encoding is the likely cause: name it, as ?encoding=gbk, or type the plate again.", sheet.Values{"plate": p.label})
	case first != 0:
		f.Refuse(row.Number, "repeated_plate", fmt.Sprintf("%s repeats the plate in row %d.", p.label, first),
			sheet.Values{"plate": p.label, "first": strconv.Itoa(first)})
	case !p.tierGiven && strings.TrimSpace(tier) != "":
		f.Refuse(row.Number, "unknown_tier", fmt.Sprintf("The tier %q is neither normal (普通) nor premium (靓号).", tier), sheet.Values{"tier": tier})
	case p.releaseAt > f.latest:
		f.Refuse(row.Number, "distant_release", fmt.Sprintf("The release time %s is more than %d years away.", row.Get("release_at"), maxReleaseYears),
			sheet.Values{"value": row.Get("release_at"), "limit": strconv.Itoa(maxReleaseYears)})
	default:
		return true
	}
	return false
}

// checkAgainst refuses a file that does not fit with the rush's plates. It returns the last line
// of those that have yet to appear, since lines only order a release.
func (f *plateSheet) checkAgainst(ctx context.Context, q store.Querier, r rushRow) (lastLine int64, err error) {
	var hidden int64
	err = q.Row(ctx, `SELECT count(*), coalesce(max(line), 0) FROM rush_plates WHERE rush = $1 AND id IS NULL`, r.ID).Scan(&hidden, &lastLine)
	if err != nil {
		return 0, err
	}
	total := r.lastPlate() + hidden + int64(len(f.plates))
	err = q.Each(ctx, func(row store.Row) error {
		p, err := scanPlate(row)
		f.Refuse(f.rows[p.identity], "plate_exists", p.label+" is already in this rush.", sheet.Values{"plate": p.label})
		return err
	}, selectPlates+` AND identity = ANY($2)`, r.ID, slices.AppendSeq([]string{}, maps.Keys(f.rows)))
	if err = cmp.Or(err, f.Err()); err == nil && total > maxPlates {
		err = ErrTooManyPlates.Saying("A rush can have %d plates, and this file would make %d.", maxPlates, total)
	}
	return lastLine, err
}

func (f *plateSheet) store(ctx context.Context, e *editor, now event.Time) error {
	lastLine, err := f.checkAgainst(ctx, e.Tx, e.rush)
	if err != nil {
		return err
	}
	tierOf, err := compilePattern(e.rush.PremiumPattern)
	if err != nil {
		return err
	}
	for i, p := range f.plates {
		f.plates[i].line = lastLine + int64(i) + 1
		if !p.tierGiven {
			f.plates[i].tier = tierOf(p)
		}
	}
	_, err = e.release(ctx, f.plates, now)
	return err
}
