package gitrepo

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"
)

// Commit returns the snapshot of a commit, given by its ID. The empty ID, which
// is Head before the first commit, gives an empty snapshot.
func (r *Repo) Commit(ctx context.Context, id string) (*Snapshot, error) {
	if id == "" {
		return r.snapshot(ofCommit, nil, nil, ""), nil
	}
	if strings.HasPrefix(id, "-") {
		return nil, &UnknownRefError{Ref: id}
	}
	out, err := r.git.output(ctx, "ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, err
	}
	listing := string(out)
	entries := make([]Entry, 0, strings.Count(listing, "\x00"))
	var links []string
	for record := range records(listing) { // mode SP type SP blob TAB path
		if meta, path, _ := strings.Cut(record, "\t"); isFileMode(meta) {
			entries = append(entries, Entry{Path: path, Blob: meta[strings.LastIndexByte(meta, ' ')+1:], Tracked: true})
		} else if isLinkMode(meta) {
			links = append(links, path)
		}
	}
	return r.snapshot(ofCommit, entries, links, id), nil
}

// Index returns the snapshot of what is staged. A file in conflict has our
// side's content, and one that is only intended to be added is left out.
func (r *Repo) Index(ctx context.Context) (*Snapshot, error) {
	var (
		group     conc.WaitGroup
		out       []byte
		stagedErr error
	)
	// Against the empty tree, git lists the whole index but for intent-to-add.
	group.Go(func() {
		out, stagedErr = r.git.output(ctx, "diff-index", "--cached", "--ita-invisible-in-index", "--name-only", "-z",
			"--relative", "--no-ext-diff", r.files.format.objectID("tree", nil), "--")
	})
	entries, links, _, err := r.readIndex(ctx)
	group.Wait()
	if err != nil || stagedErr != nil {
		return nil, cmp.Or(err, stagedErr)
	}
	staged := make(map[string]bool, len(entries))
	for path := range records(string(out)) {
		staged[path] = true
	}
	return r.snapshot(ofIndex, slices.DeleteFunc(entries, func(e Entry) bool { return !staged[e.Path] }), links, r.Head), nil
}

// readIndex lists the files of git's index in order, its links, and the paths in conflict.
func (r *Repo) readIndex(ctx context.Context) (entries []Entry, links, conflicts []string, err error) {
	const merged, ours = "0", "2"
	out, err := r.git.output(ctx, "ls-files", "--stage", "-z")
	if err != nil {
		return nil, nil, nil, err
	}
	listing := string(out)
	entries = make([]Entry, 0, strings.Count(listing, "\x00"))
	for record := range records(listing) { // mode SP blob SP stage TAB path
		meta, path, _ := strings.Cut(record, "\t")
		if isLinkMode(meta) {
			links = append(links, path)
		}
		if !isFileMode(meta) {
			continue
		}
		_, meta, _ = strings.Cut(meta, " ")
		blob, stage, _ := strings.Cut(meta, " ")
		if stage != merged {
			conflicts = append(conflicts, path)
		}
		if stage == merged || stage == ours {
			entries = append(entries, Entry{Path: path, Blob: blob, Tracked: true})
		}
	}
	return entries, links, conflicts, nil
}

// isFileMode reports whether text starts with the git mode of a regular file.
func isFileMode(text string) bool { return strings.HasPrefix(text, "100") }

func isLinkMode(text string) bool { return strings.HasPrefix(text, "120") }
