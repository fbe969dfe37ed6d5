package cienv

import (
	"cmp"
	"strings"
)

// A Change says what to compare a run's commit with. The zero Change says nothing.
type Change struct {
	// Exact is the base itself.
	Exact string
	// Otherwise the base is where the head left Branch, a branch of the remote,
	// or the history of the commit Fork. Either may be empty, and Fork may lag.
	Branch, Fork string
	// First says that there is nothing before the head.
	First bool
	// Head is the proposed commit, if the checkout may be of another.
	Head string
}

// InCI reports whether this is a run of a CI system.
func InCI(getenv func(string) string) bool {
	if getenv == nil {
		return false
	}
	ci := strings.ToLower(getenv("CI"))
	return ci != "" && ci != "false" && ci != "0" || getenv("GITHUB_ACTIONS") == "true" ||
		cmp.Or(getenv("TF_BUILD"), getenv("JENKINS_URL"), getenv("GITLAB_CI"), getenv("BUILDKITE")) != "" || Elsewhere(getenv) != Change{}
}

// Elsewhere reads the merge request of GitLab, Bitbucket, Azure Pipelines, Jenkins or Buildkite.
func Elsewhere(getenv func(string) string) Change {
	if getenv == nil {
		return Change{}
	}
	// A merged-results pipeline builds a merge with the target's tip, which
	// already holds everything since the merge request's own base.
	if base := cmp.Or(getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA")); base != "" {
		return Change{Exact: base}
	}
	return Change{Branch: strings.TrimPrefix(cmp.Or(
		getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
		getenv("BITBUCKET_PR_DESTINATION_BRANCH"),
		getenv("SYSTEM_PULLREQUEST_TARGETBRANCH"),
		getenv("CHANGE_TARGET"),
		getenv("BUILDKITE_PULL_REQUEST_BASE_BRANCH"),
	), "refs/heads/")}
}
