#!/usr/bin/env bash
# Checks the inputs, decides where the binary comes from and names the caches.
set -euo pipefail
# shellcheck source=.github/action/lib.sh
source "${GITHUB_ACTION_PATH//\\//}/.github/action/lib.sh"

output() {
	[[ $2 != *[$'\r\n']* ]] || fail "The path for $1 must not contain a line break."
	printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

use_input() {
	binary=${INPUT_BINARY//\\//}
	[[ -f $binary && -x $binary ]] || fail "The binary input is not an executable file: $INPUT_BINARY"
	binary=$(cd "$(dirname -- "$binary")" && pwd)/${binary##*/}
	identity=$(digest <"$binary")
}

# use_release returns 1 when no release can be had. Only a release's tag holds
# release.sums, so any other ref is built from its own source.
use_release() {
	local asset=diffwake-$platform$exe
	identity=$(recorded "$action/.github/action/release.sums" "$asset")
	[[ -n $identity ]] || return 1
	binary=$work/$asset
	if ! download "$(<"$action/.github/action/release.url")/$asset" "$binary"; then
		echo "The release could not be downloaded, so diffwake is built from source."
		return 1
	fi
	if [[ $(digest <"$binary") != "$identity" ]]; then
		rm -f "$binary"
		fail "The downloaded $asset does not have the SHA-256 recorded in release.sums."
	fi
	chmod +x "$binary"
}

use_source() {
	identity=$(cd "$action" && tree_digest go.mod go.sum analyzer cmd diffimpact graph internal report .github/action)
	# The build links against this system's C library, so other systems get their own.
	local build
	build=$({ echo "$identity"; cat /etc/os-release 2>/dev/null || uname -r; } | digest)
	binary=$work/build-${build:0:16}/diffwake$exe
	output build-dir "${binary%/*}"
	output build-key "diffwake-build-$platform-$build"
}

case $INPUT_COMMENT in
true | false) ;;
*) fail "The comment input must be true or false, not: $INPUT_COMMENT" ;;
esac
[[ -d ${INPUT_WORKING_DIRECTORY:-.} ]] || fail "The working-directory input is not a folder: $INPUT_WORKING_DIRECTORY"

mkdir -p "$work"
if [[ -n $INPUT_BINARY ]]; then
	use_input
elif ! use_release; then
	use_source
fi
output binary "$binary"

scope=$(printf '%s\0' "$identity" "$INPUT_WORKING_DIRECTORY" "$INPUT_CONFIG" | digest)
output index-dir "$work/index-${scope:0:16}"
output index-prefix "diffwake-index-$platform-${scope:0:16}-"
