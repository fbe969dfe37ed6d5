package analyzer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/diffwake/diffwake/internal/gitrepo"
	"github.com/diffwake/diffwake/report"
)

// snapshots finds the two sides and lists their files.
func (r *run) snapshots(ctx context.Context) (err error) {
	repo := r.workspace.Repo
	if r.report.Head, err = r.headRevision(ctx); err != nil {
		return err
	}
	if r.report.Base, err = r.baseRevision(ctx); err != nil {
		return err
	}
	base := r.report.Base.Commit
	switch r.report.Head.Kind {
	case report.RevisionWorktree:
		r.base.files, r.head.files, err = repo.CommitAndWorktree(ctx, base, r.workspace.ScanOptions())
		return err
	case report.RevisionStaged:
		r.head.files, err = repo.Index(ctx)
	default:
		r.head.files, err = repo.Commit(ctx, r.report.Head.Commit)
	}
	if err == nil {
		r.base.files, err = repo.Commit(ctx, base)
	}
	return err
}

func (r *run) headRevision(ctx context.Context) (report.Revision, error) {
	repo := r.workspace.Repo
	switch {
	case r.Staged:
		return report.Revision{Kind: report.RevisionStaged, Commit: repo.Head}, nil
	case r.Head == "":
		return report.Revision{Kind: report.RevisionWorktree, Commit: repo.Head}, nil
	}
	commit, err := repo.Resolve(ctx, r.Head)
	return report.Revision{Kind: report.RevisionCommit, Ref: r.Head, Commit: commit}, err
}

func (r *run) baseRevision(ctx context.Context) (report.Revision, error) {
	repo, head := r.workspace.Repo, r.report.Head.Commit
	switch {
	case r.Base == "" && repo.Head == "":
		return report.Revision{Kind: report.RevisionEmpty}, nil
	case r.Base == "" && r.Head == "":
		return report.Revision{Kind: report.RevisionCommit, Ref: "HEAD", Commit: head}, nil
	}
	// A lone --head is a branch to merge into HEAD or, if it is merged already, one commit.
	ref := cmp.Or(r.Base, "HEAD")
	commit, err := repo.MergeBase(ctx, ref, cmp.Or(head, "HEAD"))
	if err == nil && r.Base == "" && commit == head {
		ref = r.Head + "^"
		commit, err = repo.Resolve(ctx, head+"^")
	}
	return report.Revision{Kind: report.RevisionCommit, Ref: ref, Commit: commit}, baseMissing(err)
}

// baseMissing adds the remedy to an error about the base.
func baseMissing(err error) error {
	if unrelated, ok := errors.AsType[*gitrepo.NoMergeBaseError](err); ok && unrelated.Shallow {
		return fmt.Errorf("%w: %w; deepen the clone with git fetch --unshallow", ErrBaseMissing, err)
	} else if ok {
		return fmt.Errorf("%w: %w; choose a --base that shares history with the head", ErrBaseMissing, err)
	}
	if errors.As(err, new(*gitrepo.UnknownRefError)) {
		return fmt.Errorf("%w: %w; fetch it or choose another --base", ErrBaseMissing, err)
	}
	return err
}
