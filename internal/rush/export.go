package rush

import "hubbub/internal/sheet"

// An export reads this many rows at a time, so that a slow download holds no SQL connection.
const exportPageSize = 2000

// exportPages writes the pages that read gives. It returns the rows after a number, and the last one's number.
func exportPages(read func(after int64) (rows [][]any, last int64, err error)) func(sheet.Writer) error {
	return func(w sheet.Writer) error {
		for after := int64(0); ; {
			rows, last, err := read(after)
			if err != nil || len(rows) == 0 {
				return err
			}
			for _, row := range rows {
				if err := w.Write(row...); err != nil {
					return err
				}
			}
			after = last
		}
	}
}
