package photo

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

// What sets a picture upright, by EXIF orientation. imaging turns anticlockwise.
var corrections = map[int]func(image.Image) image.Image{
	2: imaging.FlipH,
	3: imaging.Rotate180,
	4: imaging.FlipV,
	5: imaging.Transpose,
	6: imaging.Rotate270,
	7: imaging.Transverse,
	8: imaging.Rotate90,
}

func upright(picture image.Image, orientation int) image.Image {
	if correct, ok := corrections[orientation]; ok {
		return correct(picture)
	}
	return picture
}

const exifLabel = "Exif\x00\x00"

// orientation reads that one tag from the first directory of EXIF data, or gives 0.
func orientation(exif []byte) int {
	const orientationTag, entryBytes = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifLabel))
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := from(exif, int(order.Uint32(exif[4:])))
	if len(directory) < 2 {
		return 0
	}
	entries := directory[2:]
	for left := order.Uint16(directory); left > 0 && len(entries) >= entryBytes; left-- {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entryBytes:]
	}
	return 0
}

// jpegExif walks the segments before the pixels: 0xFF, a marker, and a length that counts itself.
func jpegExif(file []byte) []byte {
	const fill, app1, startOfScan = 0xFF, 0xE1, 0xDA
	for rest := from(file, 2); len(rest) >= 4 && rest[0] == fill && rest[1] != startOfScan; {
		switch {
		case rest[1] == fill:
			rest = rest[1:]
		case rest[1] == app1 && bytes.HasPrefix(rest[4:], []byte(exifLabel)):
			return rest[4:]
		default:
			rest = from(rest, 2+int(binary.BigEndian.Uint16(rest[2:])))
		}
	}
	return nil
}

// pngExif walks the chunks: a length, a name, the data and a checksum.
func pngExif(file []byte) []byte {
	for rest := from(file, 8); len(rest) >= 8; rest = from(from(rest, 12), int(binary.BigEndian.Uint32(rest))) {
		if string(rest[4:8]) == "eXIf" {
			return rest[8:]
		}
	}
	return nil
}

// webpExif walks the chunks: a name, a length, and the data padded to an even length.
func webpExif(file []byte) []byte {
	for rest := from(file, 12); len(rest) >= 8; {
		if string(rest[:4]) == "EXIF" {
			return rest[8:]
		}
		length := int(binary.LittleEndian.Uint32(rest[4:]))
		rest = from(rest[8:], length+length&1)
	}
	return nil
}
