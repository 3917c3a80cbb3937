#!/usr/bin/env bash
# Usage: scripts/release.sh [DIR]
# Builds static archives for Linux, macOS and Windows into DIR (default dist),
# with licence notices and a SHA256SUMS file. It needs Go, git, tar and zip.
set -euo pipefail
out=${1:-dist}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(git describe --tags --always --dirty)
export CGO_ENABLED=0

# notices prints the licences of Go and of each module in the command.
notices() {
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/queens | sort -u
	} | while read -r module folder; do
		texts=$(find "$folder" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort)
		[ -n "$texts" ] || { echo "$module has no licence file" >&2; exit 1; }
		while read -r text; do
			printf '\n==== %s: %s\n\n' "$module" "${text##*/}"
			cat "$text"
		done <<<"$texts"
	done
}

archives=()
for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=queens-$version-$GOOS-$GOARCH
	mkdir "$work/$name"
	go build -buildvcs=true -trimpath -ldflags='-s -w' -o "$work/$name/" ./cmd/queens
	notices >"$work/$name/NOTICES.txt"
	cp -R README.md LICENSE docs "$work/$name"
	if [ "$GOOS" = windows ]; then
		archives+=("$name.zip")
		(cd "$work" && zip -qr - "$name") >"$out/$name.zip"
	else
		archives+=("$name.tar.gz")
		tar -C "$work" -czf "$out/$name.tar.gz" "$name"
	fi
done

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi >SHA256SUMS
cat SHA256SUMS
