package analyzer

import (
	"cmp"
	"context"

	"github.com/diffwake/diffwake/internal/cienv"
	"github.com/diffwake/diffwake/report"
)

// snapshots finds the two sides and lists their files.
func (r *run) snapshots(ctx context.Context) (err error) {
	repo := r.workspace.Repo
	if err := r.revisions(ctx); err != nil {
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

func (r *run) revisions(ctx context.Context) (err error) {
	change := r.proposed()
	if r.Base == "" && r.Head == "" && !r.Staged && change != (cienv.Change{}) {
		return r.ciRevisions(ctx, change)
	}
	// With pull_request_target the checkout holds none of the pull request.
	if r.Head == "" && !r.Staged && r.github != nil && r.github.Event == "pull_request_target" {
		r.Head = change.Head
	}
	if r.report.Head, err = r.headRevision(ctx); err == nil {
		r.report.Base, err = r.baseRevision(ctx)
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
	commit, err := r.obtain(ctx, r.Head)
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
	mergeBase := repo.MergeBase
	if r.mayFetch() && head != "" {
		mergeBase = r.fetchedMergeBase
	}
	commit, err := mergeBase(ctx, ref, cmp.Or(head, "HEAD"))
	if err == nil && r.Base == "" && commit == head {
		ref = r.Head + "^"
		commit, err = repo.Resolve(ctx, head+"^")
	}
	return report.Revision{Kind: report.RevisionCommit, Ref: ref, Commit: commit}, r.baseMissing(err)
}
