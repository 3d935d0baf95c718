package sheet

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

const (
	exactDigits    = 15 // all that a spreadsheet keeps of a number
	maxFormatBytes = 255
	lastDateSerial = 2_958_465 // 31 December 9999
)

// A numberFormat is the part of a cell's style that changes what its number means. Decoration, such
// as thousands separators and decimal places, is left out.
type numberFormat struct {
	date bool
	// mask is set for formats such as 00000 and 000-0000. It has digitSlot where a digit goes.
	mask string
}

const digitSlot = "\x00" // XML cannot hold it, so no format's own text does

// numberFormats gives the format of each of a workbook's styles.
func numberFormats(file *excelize.File) (formats []numberFormat) {
	if file.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]numberFormat{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = parseFormat(format.FormatCode)
		}
	}
	for _, style := range file.Styles.CellXfs.Xf {
		id := *cmp.Or(style.NumFmtID, new(int))
		format, isCustom := custom[id]
		if !isCustom {
			format.date = isBuiltInDate(id)
		}
		formats = append(formats, format)
	}
	return formats
}

// isBuiltInDate knows the standard's numbered formats, the East Asian ones included.
func isBuiltInDate(id int) bool {
	return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
}

// The pieces of a format code: quoted or escaped text, a [colour or locale], padding, or one symbol.
var formatPiece = regexp.MustCompile(`(?s)"[^"]*"|\\.|\[[^\]]*\]|[_*].|(?i:general)|.`)

func parseFormat(code string) numberFormat {
	if len(code) > maxFormatBytes {
		return numberFormat{}
	}
	var mask strings.Builder
	plain := true
	for _, piece := range formatPiece.FindAllString(code, -1) {
		if piece == ";" { // the sections after it are for negative numbers, zero and text
			break
		}
		switch {
		case len(piece) == 1 && strings.Contains("ymdhsYMDHS", piece):
			return numberFormat{date: true}
		case piece == "0":
			mask.WriteString(digitSlot)
		case piece[0] == '"':
			mask.WriteString(strings.Trim(piece, `"`))
		case piece[0] == '\\':
			mask.WriteString(piece[1:])
		case strings.ContainsAny(piece[:1], "[_*"):
		case strings.ContainsAny(piece[:1], "#?.,%/@EeGg"):
			plain = false
		default:
			mask.WriteString(piece)
		}
	}
	if !plain || strings.Count(mask.String(), digitSlot) < 2 {
		return numberFormat{}
	}
	return numberFormat{mask: mask.String()}
}

// show gives a stored number as text, never in scientific notation.
func (f numberFormat) show(stored string, from1904 bool) cell {
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return cell{text: stored}
	case f.date && value >= 0 && value <= lastDateSerial:
		return cell{text: showDate(value, from1904), kind: dateCell}
	case math.Abs(value) >= math.Pow10(exactDigits):
		if isDigits(stored) {
			return cell{text: stored, kind: roundedCell}
		}
		return cell{text: strconv.FormatFloat(value, 'f', -1, 64), kind: roundedCell}
	}
	// 0.1 + 0.2 is stored as 0.30000000000000004, and shown as 0.3.
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', exactDigits-1, 64), 64)
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if f.mask != "" && isDigits(text) {
		text = trim(fillMask(f.mask, text))
	}
	return cell{text: text, kind: numberCell}
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// fillMask pads with zeros. Digits that the mask has no room for go in its first slot.
func fillMask(mask, digits string) string {
	literals := strings.Split(mask, digitSlot)
	slots := len(literals) - 1
	digits = strings.Repeat("0", max(0, slots-len(digits))) + digits
	surplus := len(digits) - slots
	var b strings.Builder
	b.WriteString(literals[0] + digits[:surplus])
	for i, literal := range literals[1:] {
		b.WriteByte(digits[surplus+i])
		b.WriteString(literal)
	}
	return b.String()
}

// showDate reads a count of days. The 1900 system counts a 29 February 1900, hence its odd origin.
func showDate(days float64, from1904 bool) string {
	origin := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		origin = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	const secondsPerDay = 24 * 60 * 60
	seconds := int64(math.Round(days * secondsPerDay))
	moment := time.Unix(origin.Unix()+seconds, 0).UTC()
	switch {
	case seconds < secondsPerDay:
		return moment.Format(time.TimeOnly)
	case seconds%secondsPerDay == 0:
		return moment.Format(time.DateOnly)
	}
	return moment.Format(time.DateTime)
}
