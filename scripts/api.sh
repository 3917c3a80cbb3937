#!/usr/bin/env bash
# Usage: scripts/api.sh check|record
# check fails if a public package has no record in testdata/api, or has changed
# incompatibly since. It lets a break through if the newest section of
# CHANGELOG.md names it, as in `compare.Result.Unreadable`. record checks, and
# then takes in the changes.
set -euo pipefail
cd "$(dirname "$0")/.."
apidiff=$(go tool -modfile=internal/dev/tools/go.mod -n apidiff)
module=$(go list -m)
export GOFLAGS="-trimpath -buildvcs=false" # a record holds the paths of its source

record_of() { echo "testdata/api/$(tr / . <<<"${1#"$module"/}").api"; }

newest=$(awk '/^## /{sections++} sections == 1' CHANGELOG.md)

# apidiff exits 0 whatever it finds, so its output decides. It prints a line
# such as "- Result.Unreadable: removed" for each break.
compatible() {
	local changes change name status=0
	changes=$("$apidiff" -incompatible "$1" "$2") || return 1
	while read -r change; do
		[ -n "$change" ] || continue
		name=$(sed -E 's/^- //; s/[:,].*//; s/[()*]//g' <<<"$change")
		if ! grep -qF "\`${2##*/}.$name\`" <<<"$newest"; then
			echo "$2 breaks its API, and CHANGELOG.md does not name \`${2##*/}.$name\`: $change"
			status=1
		fi
	done <<<"$changes"
	return $status
}

for record in testdata/api/*.api; do
	[ -e "$record" ] || continue
	compatible "$record" "$module/$(basename "$record" .api | tr . /)"
done
for package in $(go list ./... | grep -v -e /internal/ -e /cmd/); do
	case ${1:-} in
	record) "$apidiff" -w "$(record_of "$package")" "$package" ;;
	check) [ -e "$(record_of "$package")" ] || { echo "$package has no record; run scripts/api.sh record"; exit 1; } ;;
	*) echo "usage: scripts/api.sh check|record" >&2 && exit 2 ;;
	esac
done
if compatible "$(record_of board)" "$module/native" >/dev/null; then
	echo "the check is broken: it takes one package for another"
	exit 1
fi
