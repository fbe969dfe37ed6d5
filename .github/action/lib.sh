# Shared by the Action's scripts, which must run on macOS's bash 3.2 and on Git Bash.
# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.

action=${GITHUB_ACTION_PATH//\\//}
work=${RUNNER_TEMP//\\//}/diffwake

os=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_OS")
arch=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_ARCH")
platform=${os/macos/darwin}-${arch/x64/amd64}
exe=
[[ $os != windows ]] || exe=.exe

if command -v sha256sum >/dev/null; then
	sha256=(sha256sum)
else
	sha256=(shasum -a 256)
fi

# fail ends the step with an annotation, escaped so that an input stays text.
fail() {
	local message=${1//%/%25}
	message=${message//$'\r'/%0D}
	printf '::error title=diffwake::%s\n' "${message//$'\n'/%0A}" >&2
	exit 1
}

# digest prints the SHA-256 of standard input.
digest() { "${sha256[@]}" | cut -c1-64; }

# tree_digest hashes the names and contents of the files that `find "$@"` lists,
# in the way of the h1 sums in go.sum.
tree_digest() {
	find "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sha256[@]}" |
		sed 's/^\([0-9a-f]*\) \*/\1  /' | digest
}

# recorded FILE NAME prints the sum that FILE holds for NAME, if any.
recorded() {
	[[ ! -f $1 ]] || awk -v name="$2" '$2 == name { print $1 }' "$1"
}

download() {
	curl --fail --silent --show-error --location --retry 2 --connect-timeout 20 --max-time 300 --output "$2" "$1"
}
