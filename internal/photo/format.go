package photo

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

// A format names its decoder outright. imaging.Decode would also decode every frame of an animation,
// which the pixel limit does not bound, and refuse a good photo for a flaw in its metadata.
type format struct {
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	exif    func(file []byte) []byte
}

func formatOf(data []byte) (format, error) {
	has := func(offset int, magic string) bool { return bytes.HasPrefix(from(data, offset), []byte(magic)) }
	refuse := func(what string) (format, error) {
		return format{}, ErrFormat.Saying("%s cannot be used. Save the image as JPEG or PNG.", what)
	}
	const animationFlag = 0x02
	switch {
	case has(0, "\xFF\xD8\xFF"):
		return format{jpeg.DecodeConfig, jpeg.Decode, jpegExif}, nil
	case has(0, "\x89PNG"):
		return format{png.DecodeConfig, png.Decode, pngExif}, nil
	case has(0, "GIF8"):
		return format{gif.DecodeConfig, gif.Decode, func([]byte) []byte { return nil }}, nil
	case has(8, "WEBPVP8X") && len(data) > 20 && data[20]&animationFlag != 0:
		return refuse("Animated WebP")
	case has(8, "WEBP"):
		return format{webp.DecodeConfig, webp.Decode, webpExif}, nil
	case has(4, "ftypavi"):
		return refuse("AVIF")
	case has(4, "ftyphe"), has(4, "ftypmif1"), has(4, "ftypmsf1"):
		return refuse("HEIC, the iPhone's own format,")
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return refuse("TIFF or camera RAW")
	case has(0, "BM"):
		return refuse("BMP")
	case has(0, "%PDF"):
		return refuse("PDF")
	}
	return format{}, ErrFormat
}

// from gives the bytes from an offset on, or none if it is out of range.
func from(data []byte, offset int) []byte {
	if offset < 0 || offset > len(data) {
		return nil
	}
	return data[offset:]
}
