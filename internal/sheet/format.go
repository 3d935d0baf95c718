package sheet

import (
	"bytes"
	"net/http"
	"strings"
)

const (
	compoundFileMagic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	// The name of a stream, in UTF-16, that only an encrypted Office file has.
	encryptedPackage = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"
)

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

func wrongFormat(what string) error {
	return ErrFormat.Saying("This is %s. Save the list as XLSX or CSV and import that.", what)
}

// refuseOtherFormats names the files that are brought by mistake, which would otherwise be read as text.
func refuseOtherFormats(data []byte) error {
	if bytes.HasPrefix(data, []byte(compoundFileMagic)) {
		if bytes.Contains(data, []byte(encryptedPackage)) {
			return ErrEncrypted
		}
		return wrongFormat("an old Office or WPS file (.xls, .et or .doc)")
	}
	start := bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\uFEFF")), " \t\r\n")
	kind := http.DetectContentType(start)
	// Some signatures are two letters that a list may begin with, as "BM" in "BMW".
	binary := bytes.IndexByte(data[:min(len(data), 512)], 0) >= 0
	switch {
	case kind == "application/pdf":
		return wrongFormat("a PDF")
	case binary && (strings.HasPrefix(kind, "image/") || bytes.HasPrefix(data[min(len(data), 4):], []byte("ftyp"))):
		return wrongFormat("an image")
	case kind == "application/x-gzip", kind == "application/x-rar-compressed", bytes.HasPrefix(data, []byte("7z\xBC\xAF")):
		return wrongFormat("an archive")
	case strings.HasPrefix(kind, "text/html"), strings.HasPrefix(kind, "text/xml"):
		return wrongFormat("a web page or XML, whatever its name says")
	case bytes.HasPrefix(start, []byte(`{\rtf`)):
		return wrongFormat("a rich text document")
	case bytes.HasPrefix(start, []byte(`{"`)), bytes.HasPrefix(start, []byte(`[{`)):
		return wrongFormat("JSON")
	}
	return nil
}

// refuseOtherZip names a ZIP file that holds no XLSX workbook.
func refuseOtherZip(parts parts) error {
	switch {
	case parts["content.xml"] != nil:
		return wrongFormat("an OpenDocument file (.ods)")
	case parts["index/document.iwa"] != nil, parts["index.zip"] != nil:
		return wrongFormat("an Apple Numbers file")
	case parts["xl/workbook.bin"] != nil:
		return wrongFormat("a binary workbook (.xlsb)")
	case parts["word/document.xml"] != nil:
		return wrongFormat("a Word document")
	}
	return wrongFormat("a ZIP archive")
}
