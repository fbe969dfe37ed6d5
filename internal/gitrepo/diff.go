package gitrepo

import (
	"slices"
	"strings"
)

// Status is what happened to a file. Its values are those of the report.
type Status string

// The statuses of a FileChange.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed" // and perhaps modified too
)

// FileChange is one file that differs between two snapshots.
type FileChange struct {
	Path    string // in the head; in the base for a deleted file
	OldPath string // in the base; set only for a renamed file
	Status  Status
}

// Diff lists the files whose content or path differs, sorted by Path. A deleted
// and an added file are one rename if they are identical or share half of
// their text. A rename that it fails to see stays a deletion and an addition.
func Diff(base, head *Snapshot) []FileChange {
	var (
		changes        []FileChange
		deleted, added []Entry
	)
	before, after := base.entries, head.entries
	for len(before) > 0 && len(after) > 0 {
		switch strings.Compare(before[0].Path, after[0].Path) {
		case -1:
			deleted, before = append(deleted, before[0]), before[1:]
		case +1:
			added, after = append(added, after[0]), after[1:]
		default:
			if before[0].Blob != after[0].Blob || after[0].Blob == "" {
				changes = append(changes, FileChange{Path: after[0].Path, Status: Modified})
			}
			before, after = before[1:], after[1:]
		}
	}

	pairs := pairing{deleted: append(deleted, before...), added: append(added, after...)}
	pairs.matchIdentical(base.files.format.blobID(nil))
	pairs.matchSimilar(base, head)
	changes = append(changes, pairs.renames...)
	for _, entry := range pairs.deleted {
		changes = append(changes, FileChange{Path: entry.Path, Status: Deleted})
	}
	for _, entry := range pairs.added {
		changes = append(changes, FileChange{Path: entry.Path, Status: Added})
	}
	slices.SortFunc(changes, func(a, b FileChange) int { return strings.Compare(a.Path, b.Path) })
	return changes
}
