package photo

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"

	"hubbub/internal/fault"
)

// Limits on a ZIP file of photos. Each photo in it also has the limits of a single upload.
const (
	MaxArchiveBytes  = 2 << 30
	MaxUnzippedBytes = 4 << 30
	MaxImages        = 20_000
	// The list of all files is held in memory, skipped ones too.
	maxListBytes = 16 << 20
)

// Refusals of a ZIP file, and of a name looked up in it.
var (
	ErrNotArchive       = fault.Invalid("not_a_zip", "This is not a ZIP file, or it is incomplete. RAR and 7z cannot be read.")
	ErrArchiveEncrypted = fault.Invalid("encrypted_zip", "The ZIP file is protected by a password. Make one without.")
	ErrArchiveTooLarge  = fault.TooLarge("zip_too_large", fmt.Sprintf(
		"A ZIP file may be %d GB, unzip to %d GB and hold %d images. Upload the photos in parts.",
		MaxArchiveBytes>>30, MaxUnzippedBytes>>30, MaxImages))
	ErrNoImages  = fault.Invalid("no_images", "The ZIP file holds no images.")
	ErrNotFound  = fault.NotFound("photo_not_found", "The ZIP file has no image of that name.")
	ErrAmbiguous = fault.Invalid("ambiguous_photo", "Several images in the ZIP file have that name.")
)

// Images that Thumbnail refuses are listed too, so that their owner is told why.
var imageExtensions = []string{".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".gif", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}

// Windows writes names in the computer's code page and does not say which.
var codePages = []encoding.Encoding{simplifiedchinese.GB18030, traditionalchinese.Big5, charmap.CodePage850}

// An Archive is a ZIP file of photos. It is safe for concurrent use.
type Archive struct {
	// Images leaves out folders, hidden files, __MACOSX and whatever is not named as an image.
	Images []*Image
	byKey  map[string][]*Image
}

// An Image is a file in an Archive.
type Image struct {
	// Path includes the folders. It is for people: nothing is extracted.
	Path string
	file *zip.File
}

// OpenArchive lists a ZIP file's images without unzipping them. r must stay open while they are read.
func OpenArchive(r io.ReaderAt, size int64) (*Archive, error) {
	files, err := listFiles(r, size)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file *zip.File) bool { return !isImage(file) })
	if err := checkImages(files); err != nil {
		return nil, err
	}
	// macOS writes UTF-8 without saying so, and a short name in GBK can pass for that, so all decide together.
	legacy := slices.ContainsFunc(files, func(file *zip.File) bool { return !utf8.ValidString(file.Name) })
	archive := &Archive{byKey: map[string][]*Image{}}
	for _, file := range files {
		names := readings(file, legacy)
		image := &Image{Path: norm.NFC.String(slashed(names[0])), file: file}
		archive.Images = append(archive.Images, image)
		archive.index(image, names)
	}
	return archive, nil
}

func listFiles(r io.ReaderAt, size int64) ([]*zip.File, error) {
	if size > MaxArchiveBytes {
		return nil, ErrArchiveTooLarge
	}
	metered := &meteredReader{r: r, limit: maxListBytes}
	reader, err := zip.NewReader(metered, size)
	switch {
	case errors.Is(err, ErrArchiveTooLarge):
		return nil, ErrArchiveTooLarge
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, ErrNotArchive
	}
	metered.limit = math.MaxInt64
	return reader.File, nil
}

// A meteredReader fails once it has been asked for more than its limit.
type meteredReader struct {
	r     io.ReaderAt
	limit int64
	asked atomic.Int64
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.asked.Add(int64(len(p))) > m.limit {
		return 0, ErrArchiveTooLarge
	}
	return m.r.ReadAt(p, offset)
}

func isImage(file *zip.File) bool {
	for part := range strings.SplitSeq(file.Name, "/") {
		if part == "__MACOSX" || strings.HasPrefix(part, ".") && part != "." && part != ".." {
			return false
		}
	}
	return !strings.Contains(file.Name, `\._`) && slices.Contains(imageExtensions, strings.ToLower(path.Ext(file.Name)))
}

func checkImages(files []*zip.File) error {
	const encryptedFlag = 0x1
	if len(files) == 0 {
		return ErrNoImages
	}
	if len(files) > MaxImages {
		return ErrArchiveTooLarge
	}
	// archive/zip refuses to give more than a file's declared size.
	room := uint64(MaxUnzippedBytes)
	for _, file := range files {
		if file.Flags&encryptedFlag != 0 {
			return ErrArchiveEncrypted
		}
		if file.UncompressedSize64 > room {
			return ErrArchiveTooLarge
		}
		room -= file.UncompressedSize64
	}
	return nil
}

// readings gives what a file's name may be, the likeliest first.
func readings(file *zip.File, legacy bool) []string {
	var names []string
	if file.NonUTF8 {
		for _, codePage := range codePages {
			if name, err := codePage.NewDecoder().String(file.Name); err == nil && !strings.ContainsRune(name, utf8.RuneError) {
				names = append(names, name)
			}
		}
	}
	if legacy {
		return append(names, strings.ToValidUTF8(file.Name, "\uFFFD"))
	}
	return append([]string{file.Name}, names...)
}

func (a *Archive) index(image *Image, names []string) {
	for _, name := range names {
		for _, key := range lookupKeys(name) {
			if same := a.byKey[key]; len(same) == 0 || same[len(same)-1] != image {
				a.byKey[key] = append(same, image)
			}
		}
	}
}

// Find gives the image that a spreadsheet's cell names: by its Key or, failing that, without regard to
// the extension, which Windows hides. Where names repeat, a folder in the cell tells them apart.
func (a *Archive) Find(name string) (*Image, error) {
	for _, key := range lookupKeys(name) {
		switch found := a.byKey[key]; len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return nil, ErrAmbiguous.Saying("Both %q and %q in the ZIP file match that name.", found[0].Path, found[1].Path)
		}
	}
	return nil, ErrNotFound
}

// lookupKeys go from the most exact to the least.
func lookupKeys(name string) []string {
	base := Key(name)
	stem := base
	for slices.Contains(imageExtensions, path.Ext(stem)) { // a.jpg.jpg, from renaming with extensions hidden
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	keys := []string{"name:" + base, "stem:" + stem}
	if folder := Key(path.Dir(slashed(name))); folder != "" {
		return append([]string{"path:" + folder + "/" + base}, keys...)
	}
	return keys
}

// Key is equal for two spellings of one file's name: folders, case, width, surrounding spaces and the
// composition of accents (macOS stores é as e and a mark) do not count.
func Key(name string) string {
	name = slashed(name)
	name = strings.TrimSpace(name[strings.LastIndexByte(name, '/')+1:])
	if name == "." {
		return ""
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// Read unzips the image, for Thumbnail.
func (i *Image) Read() ([]byte, error) {
	if i.file.UncompressedSize64 > MaxBytes {
		return nil, ErrTooLarge
	}
	content, err := i.file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, ErrNotArchive.Saying("The ZIP file uses an unusual compression. Make it again with the standard method, Deflate.")
	}
	if err != nil {
		return nil, ErrDamaged
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err != nil {
		return nil, ErrDamaged
	}
	return data, nil
}
