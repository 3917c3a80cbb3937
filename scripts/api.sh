#!/usr/bin/env bash
# Usage: scripts/api.sh check|record
# check fails if a public package has changed incompatibly since its record in
# testdata/api, or has no record. record checks, and then takes in additions.
set -euo pipefail
cd "$(dirname "$0")/.."
apidiff=$(go tool -modfile=internal/dev/tools/go.mod -n apidiff)
module=$(go list -m)
export GOFLAGS="-trimpath -buildvcs=false" # a record holds the paths of its source

record_of() { echo "testdata/api/$(tr / . <<<"${1#"$module"/}").api"; }

# apidiff exits 0 whatever it finds, so its output decides.
compatible() {
	local changes
	changes=$("$apidiff" -incompatible "$1" "$2") && [ -z "$changes" ] || { echo "$2 breaks its API: $changes"; return 1; }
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
