package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxRowBytes = 4 << 20
	maxDepth    = 64
)

// A rowOutline is what excelize's stream of values leaves out: the types and formats that tell whether
// digits were lost. Its calls for single cells have them, but load the sheet without a bound on memory.
type rowOutline struct {
	Number int           `xml:"r,attr"`
	Hidden bool          `xml:"hidden,attr"`
	Cells  []cellOutline `xml:"c"`
}

type cellOutline struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Formula *struct{} `xml:"f"`
	Stored  string    `xml:"v"`
}

// outline also finds damaged XML, at which excelize's stream ends as if the sheet did. It reports each
// range of merged cells, such as B2:B9. Those come after all the rows.
func outline(part *zip.File, merged func(cells string)) iter.Seq2[rowOutline, error] {
	return func(yield func(rowOutline, error) bool) {
		content, err := part.Open()
		if err != nil {
			yield(rowOutline{}, err)
			return
		}
		defer content.Close()
		input := &io.LimitedReader{R: content}
		decoder := newDecoder(input)
		for depth := 0; err == nil && depth < maxDepth; {
			input.N = maxRowBytes
			var token xml.Token
			token, err = decoder.Token()
			switch element := token.(type) {
			case xml.EndElement:
				depth--
			case xml.StartElement:
				var row rowOutline
				var merge struct {
					Cells string `xml:"ref,attr"`
				}
				switch {
				case depth == 2 && element.Name.Local == "row":
					if err = decoder.DecodeElement(&row, &element); err == nil && !yield(row, nil) {
						return
					}
				case depth == 2 && element.Name.Local == "mergeCell":
					err = decoder.DecodeElement(&merge, &element)
					merged(merge.Cells)
				default:
					depth++
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(rowOutline{}, ErrDamaged)
		}
	}
}

// records joins the values that excelize reads to the sheet's outline.
func (b *workbook) records(sheet worksheet, merged func(cells string)) source {
	return func(yield func(record, error) bool) {
		rows, err := b.file.Rows(sheet.name)
		if err != nil {
			yield(record{}, ErrDamaged)
			return
		}
		defer rows.Close()
		stream := rowStream{workbook: b, rows: rows}
		for row, err := range outline(sheet.part, merged) {
			var r record
			if err == nil {
				r, err = stream.record(row)
			}
			if (err != nil || len(r.cells) > 0) && !yield(r, err) || err != nil {
				return
			}
		}
	}
}

type rowStream struct {
	*workbook
	rows *excelize.Rows
	// number is that of the row last read.
	number    int
	textBytes int
}

// record reads a row. A row or cell that does not state its place follows the one before.
func (s *rowStream) record(row rowOutline) (record, error) {
	r := record{number: cmp.Or(row.Number, s.number+1), hidden: row.Hidden}
	if r.number <= s.number || r.number > sheetRows {
		return r, ErrDamaged
	}
	for ; s.number < r.number; s.number++ {
		s.rows.Next()
	}
	values, err := s.rows.Columns()
	if err != nil {
		return r, ErrDamaged
	}
	// The columns that are not read cost time too.
	for _, value := range values {
		if s.textBytes += 1 + len(value); s.textBytes > maxTextBytes {
			return r, errTooMuchText
		}
	}
	column := 0
	for _, c := range row.Cells {
		previous := column
		if column++; c.Name != "" {
			column, _, _ = excelize.CellNameToCoordinates(c.Name) // Columns has refused a bad name
		}
		if column <= previous || s.lacksString(c) {
			return r, ErrDamaged
		}
		if column <= len(values) {
			if err := r.put(column-1, s.cell(c, values[column-1])); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}

// lacksString spots a cell that refers to no shared string, which excelize reads as blank or as the first.
func (b *workbook) lacksString(c cellOutline) bool {
	if c.Type != "s" || c.Stored == "" {
		return false
	}
	i, err := strconv.Atoi(strings.TrimSpace(c.Stored))
	return err != nil || i < 0 || i >= len(b.file.SharedStrings.SI)
}

func (b *workbook) cell(c cellOutline, value string) cell {
	text := trim(value)
	switch {
	case text == "" && c.Formula != nil && c.Type != "str":
		return cell{kind: uncomputedCell}
	case text == "":
		return cell{}
	case c.Type == "b" && text == "0":
		return cell{text: "FALSE"}
	case c.Type == "b":
		return cell{text: "TRUE"}
	case c.Type == "d":
		return cell{text: strings.TrimSuffix(text, "Z"), kind: dateCell}
	case c.Type == "" || c.Type == "n":
		var format numberFormat
		if c.Style < uint(len(b.formats)) {
			format = b.formats[c.Style]
		}
		return format.show(text, b.from1904)
	case strings.Contains(text, "\r"):
		text = lineEnds.Replace(text)
	}
	return cell{text: text}
}
