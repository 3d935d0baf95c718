package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
)

// Limits on the XML of a workbook. excelize holds all but the sheets as trees, many times their size.
const (
	maxTagBytes   = 1 << 20 // with the text after it; far above a cell's 32,767 characters
	maxLinkTags   = 2_000
	maxIndexTags  = 1_000_000 // in the list of sheets, and of styles
	maxStringTags = 8_000_000
)

// parts are the files in a workbook, by lower-case path.
type parts map[string]*zip.File

func (p parts) at(name string) *zip.File {
	return p[strings.ToLower(strings.TrimPrefix(name, "/"))]
}

// repack copies the parts that hold rows into a ZIP file for excelize, and gives the sheets by the id
// of their link. excelize checks neither sizes nor checksums, and knows parts only by their usual paths.
func repack(data []byte) (packed []byte, sheets parts, err error) {
	found, err := unzip(data)
	if err != nil {
		return nil, nil, err
	}
	book := "xl/workbook.xml"
	for _, link := range readLinks(found.at("_rels/.rels")) {
		if path.Base(link.Type) == "officeDocument" {
			book = link.from(".")
		}
	}
	if found.at(book) == nil || found.at("word/document.xml") != nil || path.Ext(book) == ".bin" {
		return nil, nil, refuseOtherZip(found)
	}
	var out bytes.Buffer
	w := packer{Writer: zip.NewWriter(&out), room: MaxUnzippedBytes}
	links := found.at(path.Join(path.Dir(book), "_rels", path.Base(book)+".rels"))
	w.write("_rels/.rels", rootLinks)
	w.copy("xl/workbook.xml", found.at(book), maxIndexTags)
	w.copy("xl/_rels/workbook.xml.rels", links, maxLinkTags)
	sheets = parts{}
	for _, link := range readLinks(links) {
		switch part := found.at(link.from(path.Dir(book))); {
		case part == nil:
		case path.Base(link.Type) == "styles":
			w.copy("xl/styles.xml", part, maxIndexTags)
		case path.Base(link.Type) == "sharedStrings":
			w.copy("xl/sharedStrings.xml", part, maxStringTags)
		case strings.HasSuffix(strings.ToLower(link.Type), "sheet"):
			w.copy(link.from("xl"), part, MaxUnzippedBytes)
			sheets[link.ID] = part
		}
	}
	err = cmp.Or(w.err, w.Close())
	return out.Bytes(), sheets, err
}

func unzip(data []byte) (parts, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, ErrDamaged
	}
	found := parts{}
	for _, file := range archive.File {
		found[strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "/"))] = file
	}
	return found, nil
}

// A link leads from one part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func (l link) from(folder string) string {
	if l.Target = strings.ReplaceAll(l.Target, `\`, "/"); path.IsAbs(l.Target) {
		return path.Clean(l.Target)[1:]
	}
	return path.Join(folder, l.Target)
}

// readLinks gives the links that can be read. A sheet whose link is lost is refused later.
func readLinks(part *zip.File) []link {
	var index struct {
		Links []link `xml:"Relationship"`
	}
	if content, err := open(part); err == nil {
		defer content.Close()
		_ = newDecoder(io.LimitReader(content, maxTagBytes)).Decode(&index)
	}
	return index.Links
}

func open(part *zip.File) (io.ReadCloser, error) {
	if part == nil {
		return nil, ErrDamaged
	}
	return part.Open()
}

func newDecoder(content io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder
}

// A packer writes parts until the first fault, which it keeps.
type packer struct {
	*zip.Writer
	room uint64
	err  error
}

func (p *packer) write(name, content string) {
	var out io.Writer
	if out, p.err = p.Create(name); p.err == nil {
		_, p.err = io.WriteString(out, content)
	}
}

func (p *packer) copy(name string, part *zip.File, maxTags int) {
	if p.err == nil {
		p.err = p.check(part, maxTags)
	}
	if p.err == nil {
		renamed := *part
		renamed.Name = name
		if p.Copy(&renamed) != nil {
			p.err = ErrDamaged
		}
	}
}

// check reads a part through, which makes archive/zip hold it to its declared size and checksum.
func (p *packer) check(part *zip.File, maxTags int) error {
	if part != nil && part.UncompressedSize64 > p.room {
		return ErrTooLarge.Saying("The workbook unzips to more than %d MB. Save the list alone, or as CSV.", MaxUnzippedBytes>>20)
	}
	content, err := open(part)
	if err != nil {
		return ErrDamaged
	}
	defer content.Close()
	p.room -= part.UncompressedSize64
	tags := bufio.NewReaderSize(content, int(min(part.UncompressedSize64+1, maxTagBytes)))
	for range maxTags {
		if _, err := tags.ReadSlice('<'); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return ErrDamaged
		}
	}
	return ErrTooLarge.Saying("The workbook has too many cells or too much formatting. Save the list alone, or as CSV.")
}
