package photo

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// zipOf writes names without the UTF-8 flag, as Windows and macOS do. Each file holds its own index.
func zipOf(t *testing.T, names ...string) (*Archive, error) {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i, name := range names {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: true})
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(name, "/") {
			fmt.Fprint(file, i)
		}
	}
	return finish(t, w, &out)
}

// zipDeclaring writes headers that claim whatever they like about four stored bytes.
func zipDeclaring(t *testing.T, header zip.FileHeader) (*Archive, error) {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	header.Name, header.CompressedSize64 = "a.jpg", 4
	file, err := w.CreateRaw(&header)
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(file, "data")
	return finish(t, w, &out)
}

func finish(t *testing.T, w *zip.Writer, out *bytes.Buffer) (*Archive, error) {
	t.Helper()
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return OpenArchive(bytes.NewReader(out.Bytes()), int64(out.Len()))
}

func expectFound(t *testing.T, archive *Archive, name string, index int) {
	t.Helper()
	image, err := archive.Find(name)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if data, err := image.Read(); err != nil || string(data) != fmt.Sprint(index) {
		t.Errorf("%s finds file %s (%v), want %d", name, data, err, index)
	}
}

func TestOnlyImagesAreListed(t *testing.T) {
	archive, err := zipOf(t, "photos/", "photos/Ada.JPG", "__MACOSX/photos/Ada.JPG", "photos/._Ada.JPG", `photos\._Ada.JPG`,
		".cache/x.png", "Thumbs.db", "list.xlsx", `win\b.png`, "./c.heic", "../d.webp", "Cafe\u0301.gif", "folder.jpg/")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, image := range archive.Images {
		names = append(names, path.Base(image.Path))
	}
	if want := []string{"Ada.JPG", "b.png", "c.heic", "d.webp", "Café.gif"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

func TestNamesMatchHoweverTheyAreSpelled(t *testing.T) {
	archive, err := zipOf(t, "top/Cafe\u0301.JPG", "a.jpg", "a.png", "top/east/1.jpg", "top/west/1.jpg", "Dr. No.jpg.jpg", "张三（1）.png")
	if err != nil {
		t.Fatal(err)
	}
	for name, index := range map[string]int{
		"café.jpg": 0, ` C:\Users\me\CAFÉ.jpeg `: 0, "Café": 0, "A.JPG": 1, "a.png": 2,
		"east/1.jpg": 3, `D:\West\1.jpg`: 4, "Dr. No.jpg": 5, "dr. no": 5, "张三(1).png": 6,
	} {
		expectFound(t, archive, name, index)
	}
	for name, want := range map[string]error{"a": ErrAmbiguous, "1.jpg": ErrAmbiguous, "b.jpg": ErrNotFound, "": ErrNotFound} {
		if _, err := archive.Find(name); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", name, err, want)
		}
	}
}

func TestNamesInWindowsCodePages(t *testing.T) {
	for codePage, names := range map[encoding.Encoding][]string{
		simplifiedchinese.GBK:   {"照片/老街面馆.jpg", "照片/鲁.jpg"},
		traditionalchinese.Big5: {"許功蓋.jpg"}, // each character ends in the byte of a backslash
		charmap.CodePage850:     {"Müller.jpg"},
	} {
		var stored []string
		for _, name := range names {
			encoded, err := codePage.NewEncoder().String(name)
			if err != nil {
				t.Fatal(err)
			}
			stored = append(stored, encoded)
		}
		archive, err := zipOf(t, stored...)
		if err != nil {
			t.Fatal(err)
		}
		for i, name := range names {
			expectFound(t, archive, Key(name), i)
			if codePage == simplifiedchinese.GBK && archive.Images[i].Path != name {
				t.Errorf("%s is shown as %s", name, archive.Images[i].Path)
			}
		}
	}
}

func TestGBKNameThatIsAlsoUTF8(t *testing.T) {
	archive, err := zipOf(t, "\xC2\xB3.jpg")
	if err != nil {
		t.Fatal(err)
	}
	expectFound(t, archive, "鲁.jpg", 0)
}

func TestArchivesThatAreRefused(t *testing.T) {
	expect := func(want error) func(*Archive, error) {
		return func(archive *Archive, err error) {
			t.Helper()
			if err == nil {
				_, err = archive.Images[0].Read()
			}
			if !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	}
	expect(ErrNotArchive)(OpenArchive(strings.NewReader("Rar!"), 4))
	expect(ErrArchiveTooLarge)(OpenArchive(strings.NewReader(""), MaxArchiveBytes+1))
	expect(ErrNoImages)(zipOf(t, "list.csv"))
	expect(ErrArchiveTooLarge)(zipOf(t, slices.Repeat([]string{"a.jpg"}, MaxImages+1)...))
	expect(ErrArchiveTooLarge)(zipOf(t, slices.Repeat([]string{strings.Repeat("x", 60_000)}, maxListBytes/60_000+1)...))
	expect(ErrArchiveEncrypted)(zipDeclaring(t, zip.FileHeader{Flags: 1, UncompressedSize64: 4}))
	expect(ErrArchiveTooLarge)(zipDeclaring(t, zip.FileHeader{UncompressedSize64: MaxUnzippedBytes + 1}))
	expect(ErrTooLarge)(zipDeclaring(t, zip.FileHeader{UncompressedSize64: MaxBytes + 1}))
	expect(ErrDamaged)(zipDeclaring(t, zip.FileHeader{UncompressedSize64: 2}))
	expect(ErrNotArchive)(zipDeclaring(t, zip.FileHeader{Method: 14, UncompressedSize64: 4}))
}
