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
	foreign := foreigners{}
	for record := range records(listing) { // mode SP type SP blob TAB path
		meta, path, _ := strings.Cut(record, "\t")
		if blob := meta[strings.LastIndexByte(meta, ' ')+1:]; isFileMode(meta) {
			entries = append(entries, Entry{Path: path, Blob: blob, Tracked: true})
		} else {
			foreign.note(path, meta, blob)
		}
	}
	return r.snapshot(ofCommit, entries, foreign, id), nil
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
	entries, foreign, conflicts, err := r.readIndex(ctx)
	group.Wait()
	if err != nil || stagedErr != nil {
		return nil, cmp.Or(err, stagedErr)
	}
	staged := make(map[string]bool, len(entries))
	for path := range records(string(out)) {
		staged[path] = true
	}
	snapshot := r.snapshot(ofIndex, slices.DeleteFunc(entries, func(e Entry) bool { return !staged[e.Path] }), foreign, r.Head)
	snapshot.conflicts = conflicts
	return snapshot, nil
}

// readIndex lists the files of git's index in order, its links and submodules, and the paths in conflict.
func (r *Repo) readIndex(ctx context.Context) (entries []Entry, foreign foreigners, conflicts []string, err error) {
	const merged, ours = "0", "2"
	out, err := r.git.output(ctx, "ls-files", "--stage", "-z")
	if err != nil {
		return nil, nil, nil, err
	}
	listing := string(out)
	entries, foreign = make([]Entry, 0, strings.Count(listing, "\x00")), foreigners{}
	for record := range records(listing) { // mode SP blob SP stage TAB path
		meta, path, _ := strings.Cut(record, "\t")
		mode, meta, _ := strings.Cut(meta, " ")
		blob, stage, _ := strings.Cut(meta, " ")
		if !isFileMode(mode) {
			foreign.note(path, mode, blob)
			continue
		}
		if stage != merged {
			conflicts = append(conflicts, path)
		}
		if stage == merged || stage == ours {
			entries = append(entries, Entry{Path: path, Blob: blob, Tracked: true})
		}
	}
	return entries, foreign, slices.Compact(conflicts), nil
}

const fileMode, linkMode = "100644", "120000"

// isFileMode reports whether text starts with the git mode of a regular file.
func isFileMode(text string) bool { return strings.HasPrefix(text, "100") }

func isLinkMode(text string) bool { return strings.HasPrefix(text, "120") }

func isSubmoduleMode(text string) bool { return strings.HasPrefix(text, "160") }
