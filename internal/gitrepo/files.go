package gitrepo

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// objectFormat is the hash that names a repository's objects.
type objectFormat string

const (
	sha1Format   objectFormat = "sha1"
	sha256Format objectFormat = "sha256"
)

func (f objectFormat) blobID(data []byte) string { return f.objectID("blob", data) }

func (f objectFormat) objectID(kind string, data []byte) string {
	h := sha1.New()
	if f == sha256Format {
		h = sha256.New()
	}
	h.Write(fmt.Appendf(nil, "%s %d\x00", kind, len(data)))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// workFiles reads files on disk. No path or link leads it out of its folder.
type workFiles struct {
	root   *os.Root
	format objectFormat
}

func openWorkFiles(dir string, format objectFormat) (*workFiles, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &workFiles{root: root, format: format}, nil
}

// stat counts a path that it may not examine as a file, since leaving it out
// would make it look deleted.
func (w *workFiles) stat(path string) (size int64, isFile bool) {
	info, err := w.root.Lstat(path)
	if err != nil {
		return 0, errors.Is(err, fs.ErrPermission)
	}
	return info.Size(), info.Mode().IsRegular()
}

// linkID returns the blob ID of a link's text, or "" if the path is no link.
func (w *workFiles) linkID(path string, storedAsFile bool) string {
	const maxLinkBytes = 4096
	if storedAsFile {
		text, _ := w.read(path, maxLinkBytes) // unreadable, it counts as changed
		return w.format.blobID(text)
	}
	target, err := w.root.Readlink(path)
	if err != nil {
		return ""
	}
	return w.format.blobID([]byte(filepath.ToSlash(target)))
}

// open does not wait for a writer if a named pipe has taken the file's place.
func (w *workFiles) open(path string) (*os.File, error) {
	return w.root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (w *workFiles) canOpen(path string) bool {
	file, err := w.open(path)
	return err == nil && file.Close() == nil
}

func (w *workFiles) read(path string, limit int64) ([]byte, error) {
	file, err := w.open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err // the caller names the path
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, ErrChanged
	}
	return readSized(file, info.Size(), limit)
}

func readSized(from io.Reader, size, limit int64) ([]byte, error) {
	if err := checkSize(size, limit); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(from, data); err != nil {
		return nil, err
	}
	return data, nil
}

func checkSize(size, limit int64) error {
	if limit > 0 && size > limit {
		return &TooLargeError{Size: size, Limit: limit}
	}
	return nil
}

func isTooLarge(err error) bool {
	_, ok := errors.AsType[*TooLargeError](err)
	return ok
}
