package photo

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Every fixture is stored 64 × 32, in quarters: red and green above, blue and black (or clear) below.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func thumbnailOf(t *testing.T, data []byte) image.Image {
	t.Helper()
	thumbnail, err := Thumbnail(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	// Metadata lives in APP and comment segments, which come before the scan.
	for rest := thumbnail[2:]; rest[1] != 0xDA; rest = rest[2+binary.BigEndian.Uint16(rest[2:]):] {
		if rest[1] >= 0xE0 {
			t.Errorf("the thumbnail has a metadata segment %X", rest[1])
		}
	}
	picture, err := jpeg.Decode(bytes.NewReader(thumbnail))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// quarters names the colours, row by row.
func quarters(picture image.Image) string {
	size, names := picture.Bounds().Size(), ""
	for _, at := range []image.Point{{1, 1}, {3, 1}, {1, 3}, {3, 3}} {
		r, g, b, _ := picture.At(size.X*at.X/4, size.Y*at.Y/4).RGBA()
		names += string("KBGCRMYW"[r>>15<<2|g>>15<<1|b>>15])
	}
	return names
}

func encodePNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func withExif(plain, exif []byte) []byte {
	length := binary.BigEndian.AppendUint16(nil, uint16(2+len(exifLabel)+len(exif)))
	return slices.Concat(plain[:2], []byte{0xFF, 0xE1}, length, []byte(exifLabel), exif, plain[2:])
}

func TestThumbnailsAreUprightOnWhiteAndWithoutMetadata(t *testing.T) {
	for name, want := range map[string]struct {
		width    int
		quarters string
	}{
		"sideways-gps.jpg":  {32, "BRKG"},
		"sideways-gps.png":  {32, "BRKG"},
		"sideways-gps.webp": {32, "BRKG"},
		"cmyk.jpg":          {64, "RGBK"},
		"animated.gif":      {64, "RGBK"},
		"clear-corner.png":  {64, "RGBW"},
		"clear-corner.webp": {64, "RGBW"},
	} {
		picture := thumbnailOf(t, fixture(t, name))
		if picture.Bounds().Dx() != want.width || quarters(picture) != want.quarters {
			t.Errorf("%s gives %v %s, want %+v", name, picture.Bounds(), quarters(picture), want)
		}
	}
}

func TestEveryOrientationInBothByteOrders(t *testing.T) {
	plain := fixture(t, "cmyk.jpg")
	for value, want := range []string{"RGBK", "RGBK", "GRKB", "KBGR", "BKRG", "RBGK", "BRKG", "KGBR", "GKRB", "RGBK"} {
		for _, exif := range []string{
			"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(value)) + "\x00\x00",
			"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(rune(value)) + "\x00\x00\x00",
		} {
			if got := quarters(thumbnailOf(t, withExif(plain, []byte(exif)))); got != want {
				t.Errorf("orientation %d (%s) gives %s, want %s", value, exif[:2], got, want)
			}
		}
	}
}

func TestBrokenMetadataDoesNotCostThePhoto(t *testing.T) {
	data := withExif(fixture(t, "cmyk.jpg"), []byte("MM\x00*\xFF\xFF\xFF\xFF"))
	if got := quarters(thumbnailOf(t, data)); got != "RGBK" {
		t.Errorf("got %s", got)
	}
}

func TestLargePicturesShrinkInProportion(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{1200, 900}: {800, 600}, {2, 4000}: {1, 800}} {
		picture := image.NewNRGBA(image.Rectangle{Max: size})
		draw.Draw(picture, image.Rect(0, 0, size.X, size.Y/2), image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)
		if got := thumbnailOf(t, encodePNG(t, picture)); got.Bounds().Size() != want || quarters(got) != "RRWW" {
			t.Errorf("%v gives %v %s", size, got.Bounds(), quarters(got))
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	// These headers have no pixels behind them, so decoding would call them damaged.
	gifOf := func(width, height uint16) []byte {
		return append(binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16([]byte("GIF89a"), width), height), 0, 0, 0)
	}
	whole := fixture(t, "clear-corner.png")
	for _, test := range []struct {
		data []byte
		want error
		says string
	}{
		{nil, ErrFormat, "not a JPEG"},
		{[]byte("<svg onload='x()'/>"), ErrFormat, "not a JPEG"},
		{[]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00"), ErrFormat, "HEIC"},
		{[]byte("\x00\x00\x00\x1cftypavif"), ErrFormat, "AVIF"},
		{[]byte("II*\x00\x08"), ErrFormat, "TIFF"},
		{fixture(t, "animated.webp"), ErrFormat, "Animated WebP"},
		{whole[:len(whole)/2], ErrDamaged, "damaged"},
		{gifOf(9000, 7000), ErrDamaged, "damaged"},
		{gifOf(9000, 9000), ErrTooLarge, "9000 × 9000"},
		{gifOf(MaxSide+1, 1), ErrTooLarge, "30001 × 1"},
		{slices.Concat(whole, make([]byte, MaxBytes)), ErrTooLarge, "32 MB"},
	} {
		if _, err := Thumbnail(t.Context(), test.data); !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%.20q gives %v, want %q", test.data, err, test.says)
		}
	}
}

func TestADecodeWaitsForRoom(t *testing.T) {
	const taken = MaxPixels - MaxPixels/maxDecodes + 1
	if !decoding.TryAcquire(taken) {
		t.Fatal("an earlier decode kept its share")
	}
	defer decoding.Release(taken)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Thumbnail(ctx, fixture(t, "cmyk.jpg")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func FuzzOrientation(f *testing.F) {
	for _, name := range []string{"sideways-gps.jpg", "sideways-gps.png", "sideways-gps.webp"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, find := range []func([]byte) []byte{jpegExif, pngExif, webpExif} {
			exif := find(data)
			if !bytes.HasSuffix(data, exif) {
				t.Errorf("%q is not part of the file", exif)
			}
			orientation(exif)
		}
	})
}
