package analyzer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/diffwake/diffwake/internal/cienv"
	"github.com/diffwake/diffwake/internal/gitrepo"
	"github.com/diffwake/diffwake/report"
)

// proposed returns the change that CI says this run is about.
func (r *run) proposed() cienv.Change {
	if r.github != nil {
		return r.github.Change()
	}
	return cienv.Elsewhere(r.Getenv)
}

func (r *run) mayFetch() bool { return !r.NoFetch && cienv.InCI(r.Getenv) }

// fetch remembers a failure, to tell it if the commit turns out to be needed.
func (r *run) fetch(ctx context.Context, depth int, wanted ...string) bool {
	if !r.mayFetch() {
		return false
	}
	err := r.workspace.Repo.Fetch(ctx, depth, wanted...)
	r.fetchErr = cmp.Or(r.fetchErr, err)
	return err == nil
}

// obtain returns the ID of a commit, which it fetches if it is missing.
func (r *run) obtain(ctx context.Context, commit string) (string, error) {
	id, err := r.workspace.Repo.Resolve(ctx, commit)
	if err != nil && gitrepo.IsCommitID(commit) && r.fetch(ctx, 1, commit) {
		return r.workspace.Repo.Resolve(ctx, commit)
	}
	return id, err
}

// testMerge returns the first parent of HEAD if that is the forge's merge of a pull request's head.
func (r *run) testMerge(ctx context.Context, change cienv.Change) (string, bool) {
	repo := r.workspace.Repo
	if r.github == nil || change.Head == "" || repo.Head != r.github.SHA {
		return "", false
	}
	parents, _ := repo.Parents(ctx, repo.Head) // without them the general way is taken
	if len(parents) != 2 || parents[1] != change.Head {
		return "", false
	}
	return parents[0], true
}

// ciRevisions finds the two sides of a proposed change. They are commits: what
// earlier steps of the job did to the working tree is no part of it.
func (r *run) ciRevisions(ctx context.Context, change cienv.Change) (err error) {
	base := report.Revision{Kind: report.RevisionCommit, Ref: change.Branch}
	head := report.Revision{Kind: report.RevisionCommit, Commit: r.workspace.Repo.Head}
	switch parent, merged := r.testMerge(ctx, change); {
	case merged:
		// The event's own base can lag, and would bring in other people's commits.
		base.Commit, err = r.obtain(ctx, parent)
	case change.First:
		base.Kind = report.RevisionEmpty
	case change.Exact != "":
		base.Commit, err = r.obtain(ctx, change.Exact)
	default:
		if head.Commit, err = r.obtain(ctx, cmp.Or(change.Head, "HEAD")); err == nil {
			base.Commit, err = r.forkPoint(ctx, head.Commit, change)
		}
	}
	r.report.Base, r.report.Head = base, head
	return r.baseMissing(err)
}

// forkPoint finds where a head left its base.
func (r *run) forkPoint(ctx context.Context, head string, change cienv.Change) (string, error) {
	var tips []tip
	if change.Branch != "" {
		tips = append(tips, r.branchTip(ctx, change.Branch))
	}
	if change.Fork != "" {
		tips = append(tips, tip{change.Fork, change.Fork})
	}
	commit, err := r.deepening(ctx, head, tips)
	if err == nil && commit == head && len(tips) == 2 {
		// The pull request has been merged since, so only its event knows where it started.
		return r.deepening(ctx, head, tips[1:])
	}
	return commit, err
}

// A tip is the end of a history: how to name it here, and how to fetch it.
type tip struct{ ref, refspec string }

func (r *run) branchTip(ctx context.Context, branch string) tip {
	local, remote := r.workspace.Repo.Remote(ctx)+"/"+branch, "refs/heads/"+branch
	if branch == "HEAD" {
		remote = branch
	}
	return tip{local, "+" + remote + ":refs/remotes/" + local}
}

// depths are how much history is fetched in turn; zero is all.
var depths = []int{32, 256, 2048, 0}

// deepening fetches more and more history until a head's merge base with some tips is sure.
func (r *run) deepening(ctx context.Context, head string, tips []tip) (commit string, err error) {
	repo := r.workspace.Repo
	for round := 0; ; round++ {
		var present []string
		wanted := []string{head}
		for _, t := range tips {
			id, lookupErr := repo.Resolve(ctx, t.ref)
			if lookupErr != nil && round == 0 && r.fetch(ctx, 1, t.refspec) {
				id, lookupErr = repo.Resolve(ctx, t.ref)
			}
			if err = lookupErr; err == nil {
				present, wanted = append(present, id), append(wanted, id)
			}
		}
		if len(present) == 0 {
			return "", err
		}
		var sure bool
		commit, sure, err = repo.ForkPoint(ctx, head, present...)
		if sure || !repo.Shallow || round == len(depths) || !r.fetch(ctx, depths[round], wanted...) {
			return commit, err
		}
	}
}

// fetchedMergeBase is the merge base for --base in CI, where the ref may not have been fetched.
func (r *run) fetchedMergeBase(ctx context.Context, ref, head string) (string, error) {
	repo := r.workspace.Repo
	_, err := repo.Resolve(ctx, ref)
	switch {
	case err == nil || gitrepo.IsCommitID(ref):
		return r.deepening(ctx, head, []tip{{ref, ref}})
	case strings.ContainsAny(ref, "~^"):
		for _, depth := range depths {
			if err != nil && repo.Shallow && r.fetch(ctx, depth, head) {
				_, err = repo.Resolve(ctx, ref)
			}
		}
		return repo.MergeBase(ctx, ref, head)
	}
	name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), repo.Remote(ctx)+"/")
	tag := "refs/tags/" + strings.TrimPrefix(ref, "refs/tags/")
	for _, t := range []tip{r.branchTip(ctx, name), {tag, tag + ":" + tag}} {
		if commit, err := r.deepening(ctx, head, []tip{t}); !errors.As(err, new(*gitrepo.UnknownRefError)) {
			return commit, err
		}
	}
	return "", err
}

// baseMissing adds the remedy to an error about the base.
func (r *run) baseMissing(err error) error {
	unrelated, noAncestor := errors.AsType[*gitrepo.NoMergeBaseError](err)
	remedy := "fetch it or choose another --base"
	switch {
	case !noAncestor && !errors.As(err, new(*gitrepo.UnknownRefError)):
		return err
	case r.fetchErr != nil:
		remedy = fmt.Sprintf("fetching failed (%v); let the job's token read the repository, or check out the whole history (fetch-depth: 0)", r.fetchErr)
	case r.NoFetch && cienv.InCI(r.Getenv):
		remedy = "allow fetching, or check out more history (fetch-depth: 2 for a pull request, else 0)"
	case noAncestor && unrelated.Shallow:
		return fmt.Errorf("%w: %w", ErrBaseMissing, err)
	case noAncestor:
		remedy = "choose a --base that shares history with the head"
	}
	return fmt.Errorf("%w: %w; %s", ErrBaseMissing, err, remedy)
}
