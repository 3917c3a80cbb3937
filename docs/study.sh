#!/usr/bin/env bash
# Runs the study of study.md, which takes a few minutes and needs cadical, and
# writes that page and its picture anew.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/queens" ../cmd/queens

# A timeout exits 3, and is a result like any other.
queens() { (cd "$work" && ./queens "$@") || [ $? = 3 ]; }

# tables prints a Markdown report from after its conclusion up to the heading $1.
tables() { sed -n "3,/^### $1/p" | sed '$d'; }
pivot() { queens report study --view pivot --format markdown "$@" | tables Notes; }

problems='20 40 60 80 --goal first --engines gini,gophersat,cadical'
encodings='--encodings pairwise+cols,sequential+cols,bitwise+cols,compact+cols'
repeats="--repeat ${REPEAT:-15} --shuffle 1 --timeout 3s --results study --view summary --format markdown --plots figures"
summary=$(queens compare $problems $encodings $repeats)

cat >"$work/study.md" <<PAGE
# A study: four encodings on three solvers

Which encoding lets each solver find one board soonest, and by how much?

$(tables Engines <<<"$summary")

Each repeat shuffles the formula anew, so that no encoding profits from a lucky variable order. A time is a geometric
mean, and \`ties\` names the ranks that the samples cannot tell from this one. \`≥\` and \`†\` mark figures with
timeouts. [Reports](reports.md#rankings) has the method.

![Time to a first solution against N, for each solver](study-time.svg)

$(pivot)

## Why

\`pairwise\` hardly searches: its time goes into handling its clauses.

$(pivot --engines cadical --problems 80 --metric conflicts)

$(pivot --engines cadical --problems 80 --metric clauses)

The study speaks for first solutions of empty boards. Listing all solutions, or refuting a constrained board, is other work.

## How it was made

[\`docs/study.sh\`](study.sh) writes this page from one study. The smaller tables are \`queens report study --view pivot\`.

\`\`\`sh
queens compare $problems \\
    $encodings \\
    $repeats
\`\`\`

- $(sed -n '1s/\*//gp' <<<"$summary")
$(grep -E '^- (Versions|CPU):' <<<"$summary")
PAGE
cp "$work/study.md" study.md
cp "$work/figures/time.svg" study-time.svg
