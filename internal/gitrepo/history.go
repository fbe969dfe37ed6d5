package gitrepo

import (
	"context"
	"io/fs"
	"strconv"
	"strings"
)

// A Revision is a commit that changed a file.
type Revision struct {
	Commit  string `json:"commit"`
	Date    string `json:"date"`
	Author  string `json:"author"`
	Subject string `json:"subject"`

	blob string // of the file after the commit
}

// History returns the newest commits that changed a file, through renames.
func (r *Repo) History(ctx context.Context, path string, limit int) ([]Revision, error) {
	if r.Head == "" {
		return nil, nil
	}
	out, err := r.git.with("log.showSignature=false").output(ctx, "log", "--follow", "--max-count="+strconv.Itoa(limit),
		"--format=%x00%H%x1f%as%x1f%an%x1f%s", "--raw", "--no-abbrev", "--no-ext-diff", "--no-color", r.Head, "--", ":(literal)"+path)
	if err != nil {
		return nil, err
	}
	var revisions []Revision
	for record := range records(strings.TrimPrefix(string(out), "\x00")) {
		header, change, _ := strings.Cut(record, "\n")
		fields := strings.SplitN(header, "\x1f", 4)
		if len(fields) < 4 {
			continue
		}
		revision := Revision{Commit: fields[0], Date: fields[1], Author: fields[2], Subject: fields[3]}
		if raw := strings.Fields(change); len(raw) > 3 { // :old-mode new-mode old-blob new-blob status
			revision.blob = raw[3]
		}
		revisions = append(revisions, revision)
	}
	return revisions, nil
}

// ReadRevision returns the file as a revision left it.
func (r *Repo) ReadRevision(revision Revision, limit int64) ([]byte, error) {
	if strings.Trim(revision.blob, "0") == "" {
		return nil, fs.ErrNotExist
	}
	return r.objects.read(revision.blob, limit)
}
