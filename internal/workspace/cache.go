package workspace

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// chooseCacheDir gives each analysed subfolder a cache of its own, since a run
// drops the facts that it does not use.
func (w *Workspace) chooseCacheDir(chosen string) string {
	digest := func(name string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(name))) }
	if w.Repo == nil {
		if user, err := os.UserCacheDir(); chosen == "" && err == nil {
			return filepath.Join(user, "diffwake", digest(w.Root))
		}
		return chosen
	}
	if chosen == "" {
		chosen = filepath.Join(w.Repo.GitDir, "diffwake")
	}
	if w.Repo.Prefix != "" {
		return filepath.Join(chosen, "folder-"+digest(w.Repo.Prefix))
	}
	return chosen
}

// distrust says why a cache folder must not be used, or returns "". Facts that
// a commit supplied could hide what it breaks.
func distrust(ctx context.Context, options Options) string {
	if options.CacheDir == "" {
		return ""
	}
	names := []string{options.CacheDir}
	if target, err := filepath.EvalSymlinks(options.CacheDir); err == nil && target != options.CacheDir {
		names = append(names, target)
	}
	for _, name := range names {
		switch claim, err := runnerOf(options.Getenv).ClaimOn(ctx, name); {
		case err != nil:
			return "cannot tell whether git tracks it: " + err.Error()
		case claim.Content != "":
			return "git tracks " + claim.Content + ", and no commit may supply a cache"
		}
	}
	return ""
}

// CheckOutput refuses a path to write to that a commit has bent with a symbolic link.
func CheckOutput(ctx context.Context, getenv func(string) string, name string) error {
	claim, err := runnerOf(getenv).ClaimOn(ctx, name)
	if claim.Link != "" {
		return Usagef("will not write to %s: git tracks %s as a symbolic link, which could lead anywhere", name, claim.Link)
	}
	return err
}
