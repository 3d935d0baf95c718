package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Far above a cell's 32,767 characters. It bounds what one tag or text can make the decoder hold.
const maxTokenBytes = 1 << 20

// A scanner streams the XML of one part. After a fault it gives no more tokens and keeps the error.
type scanner struct {
	decoder *xml.Decoder
	input   io.LimitedReader
	depth   int
	err     error
}

// scan calls read with a scanner over a part.
func scan(part *zip.File, read func(*scanner)) error {
	content, err := part.Open()
	if err != nil {
		return ErrDamaged
	}
	defer content.Close()
	s := &scanner{input: io.LimitedReader{R: content}}
	s.decoder = xml.NewDecoder(&s.input)
	read(s)
	return s.err
}

// next gives nil at a fault, or at the end of a part whose elements are all closed.
func (s *scanner) next() xml.Token {
	if s.err != nil {
		return nil
	}
	s.input.N = maxTokenBytes
	token, err := s.decoder.RawToken()
	if err != nil {
		if !errors.Is(err, io.EOF) || s.depth != 0 || s.input.N == 0 {
			s.err = ErrDamaged
		}
		return nil
	}
	switch token.(type) {
	case xml.StartElement:
		s.depth++
	case xml.EndElement:
		s.depth--
	}
	return token
}

// elements gives the elements of these names, at any depth inside the one that was last opened.
func (s *scanner) elements(names ...string) iter.Seq[xml.StartElement] {
	return func(yield func(xml.StartElement) bool) {
		for depth := s.depth; s.depth >= depth; {
			switch token := s.next().(type) {
			case nil:
				return
			case xml.StartElement:
				if slices.Contains(names, token.Name.Local) && !yield(token) {
					return
				}
			}
		}
	}
}

// content reads the rest of a cell or shared string: the text of its values and runs, without the
// phonetic guides, and whether it is a formula.
func (s *scanner) content() (text string, formula bool) {
	var b strings.Builder
	wanted, phonetic := false, false
	for depth := s.depth; s.depth >= depth && s.err == nil; {
		switch token := s.next().(type) {
		case xml.StartElement:
			name := token.Name.Local
			formula, phonetic = formula || name == "f", phonetic || name == "rPh"
			wanted = !phonetic && (name == "v" || name == "t")
		case xml.EndElement:
			wanted, phonetic = false, phonetic && token.Name.Local != "rPh"
		case xml.CharData:
			if wanted {
				b.Write(token)
			}
		}
	}
	return trim(unescape(b.String())), formula
}

// XLSX spells the characters that XML lacks as _x000D_.
var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if strings.Contains(text, "_x") {
		text = escaped.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func readSharedStrings(part *zip.File) (shared []string, err error) {
	if part == nil {
		return nil, nil
	}
	err = scan(part, func(s *scanner) {
		for range s.elements("si") {
			text, _ := s.content()
			if shared = append(shared, text); len(shared) > maxSharedStrings {
				s.err = ErrTooLarge.Saying("The workbook has too many cells. Save the list alone, or as CSV.")
			}
		}
	})
	return shared, err
}

// records also reports each range of merged cells, such as B2:B9. They come after all the rows.
func (b *workbook) records(sheet worksheet, merged func(cells string)) source {
	return func(yield func(record, error) bool) {
		err := scan(sheet.part, func(s *scanner) {
			number := 0
			for element := range s.elements("row", "mergeCell") {
				if element.Name.Local == "mergeCell" {
					merged(attribute(element, "ref"))
					continue
				}
				r := b.record(s, element, number)
				if s.err != nil || len(r.cells) > 0 && !yield(r, nil) {
					return
				}
				number = r.number
			}
		})
		if err != nil {
			yield(record{}, err)
		}
	}
}

// record reads a row. A row or cell that does not state its place follows the one before.
func (b *workbook) record(s *scanner, row xml.StartElement, previous int) record {
	hidden := attribute(row, "hidden")
	r := record{number: previous + 1, hidden: hidden == "1" || hidden == "true"}
	if stated := attribute(row, "r"); stated != "" {
		if r.number, _ = strconv.Atoi(stated); r.number <= previous || r.number > sheetRows {
			s.err = ErrDamaged
		}
	}
	position := absent
	for element := range s.elements("c") {
		position++
		if stated := attribute(element, "r"); stated != "" {
			position = columnPosition(stated)
		}
		c := b.cell(s, element)
		if position < len(r.cells) {
			s.err = ErrDamaged
		} else if err := r.put(position, c); err != nil {
			s.err = err
		}
	}
	return r
}

// columnPosition reads the letters of a reference such as AB12.
func columnPosition(reference string) int {
	n := 0
	for i := 0; i < min(len(reference), 3) && isLetter(reference[i]); i++ {
		n = n*26 + int(reference[i]|0x20-'a') + 1
	}
	return n - 1
}

func (b *workbook) cell(s *scanner, element xml.StartElement) cell {
	kind := attribute(element, "t")
	text, formula := s.content()
	switch {
	case text == "" && formula && kind != "str":
		return cell{kind: uncomputedCell}
	case text == "":
		return cell{}
	case kind == "s":
		i, err := strconv.Atoi(text)
		if err != nil || i < 0 || i >= len(b.shared) {
			s.err = ErrDamaged
			return cell{}
		}
		return cell{text: b.shared[i]}
	case kind == "b" && text == "0":
		return cell{text: "FALSE"}
	case kind == "b":
		return cell{text: "TRUE"}
	case kind == "d":
		return cell{text: strings.TrimSuffix(text, "Z"), kind: dateCell}
	case kind == "" || kind == "n":
		var format numberFormat
		if style, _ := strconv.Atoi(attribute(element, "s")); style >= 0 && style < len(b.formats) {
			format = b.formats[style]
		}
		return format.show(text, b.from1904)
	}
	return cell{text: text}
}
