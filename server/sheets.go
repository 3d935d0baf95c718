package server

import (
	"bufio"
	"mime"

	"hubbub/internal/sheet"
)

// A sheetUpload is an import's body and parameters.
type sheetUpload struct {
	data    []byte
	options sheet.Options
	dryRun  bool
}

func (c *call) uploadSheet() (upload sheetUpload, err error) {
	upload.options = sheet.Options{Encoding: c.query("encoding"), Sheet: c.query("sheet")}
	if upload.dryRun, err = c.flag("dry_run"); err != nil {
		return upload, err
	}
	upload.data, err = c.upload(sheet.MaxBytes)
	return upload, err
}

// export streams a download. An early error from write is still answered as one; a later one cuts
// the connection. The name is ours, such as "contest-3-ballots", and has no extension.
func (c *call) export(name string, format sheet.Format, header []string, write func(sheet.Writer) error) error {
	c.gin.Header("Content-Type", format.ContentType())
	c.gin.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + "." + string(format)}))
	buffered := bufio.NewWriterSize(c.gin.Writer, 32<<10)
	rows := sheet.NewWriter(buffered, format, header...)
	if err := write(rows); err != nil {
		return err
	}
	if err := rows.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}
