package benchset

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/text/printable"
)

// A Set is a formula for each problem in each encoding.
type Set struct {
	Dir       string
	Problems  []boardfile.Named
	Encodings []encode.Encoding
	Export    cnffile.Export // all but the problem and the encoding
	Packing   string         // the ending of each file's name: ".gz", ".xz" or none
	Timeout   time.Duration  // for the reference on one problem
	Jobs      int
}

// A formula is one file of a set.
type formula struct {
	entry
	export  cnffile.Export
	answer  func() (Answer, error) // shared by the formulas of one problem
	written bool                   // by an earlier command
}

// Write writes the formulas that are not there yet, and then the manifest. It
// returns the manifest's rows, which include the formulas of earlier commands.
func (s Set) Write(ctx context.Context) ([]Row, error) {
	if err := files.CheckSet(s.Dir, ManifestFile); err != nil {
		return nil, err
	}
	j, err := openJournal(s.Dir)
	if err != nil {
		return nil, err
	}
	formulas, err := s.plan(ctx, j)
	if err == nil {
		err = os.MkdirAll(s.drafts(), 0o777)
	}
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(s.drafts())
	var done atomic.Int64
	writers, writing := errgroup.WithContext(ctx)
	writers.SetLimit(s.Jobs)
	for _, f := range formulas {
		writers.Go(func() error {
			defer func() { run.Progress(ctx, done.Add(1), int64(len(formulas))) }()
			return s.finish(writing, j, f)
		})
	}
	if err := writers.Wait(); err != nil {
		return nil, err
	}
	rows := manifestRows(j, formulas)
	manifest := files.Output{Name: ManifestFile, Write: func(w io.Writer) error { return writeRows(w, rows) }}
	return rows, files.WriteSet(ctx, s.Dir, []files.Output{manifest})
}

// drafts is the folder of the files that are still being written. It goes with
// all that a killed command may have left in it.
func (s Set) drafts() string { return filepath.Join(s.Dir, ".queens-drafts") }

// plan names the files, and refuses a formula that is too large before any is written.
func (s Set) plan(ctx context.Context, j *journal) (formulas []*formula, err error) {
	taken := make(map[string]string) // the recipe of each name, in lower case since some file systems ignore it
	for _, p := range s.Problems {
		problem, err := json.Marshal(p.Problem)
		if err != nil {
			return nil, err
		}
		threads := max(1, s.Jobs/len(s.Problems))
		answer := sync.OnceValues(func() (Answer, error) { return decide(ctx, p.Problem, threads, s.Timeout) })
		for _, e := range s.Encodings {
			f := &formula{export: s.Export, answer: answer}
			f.export.Problem, f.export.Encoding = p.Problem, e
			size, err := f.export.Check()
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return nil, fmt.Errorf("problem %s: %w", p.Name, err)
			}
			f.Row = Row{Problem: printable.Line(p.Name), Encoding: e.String(), Variables: size.Variables, Clauses: size.Clauses}
			seed, shuffled := e.Seed()
			f.Recipe = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(problem, e, " ", seed, shuffled, s.Export.Format, s.Export.Projection, s.Export.Cubes)))
			// A name that another formula has, here or from an earlier command, gets a tag.
			for _, tag := range []string{"", "-" + f.Recipe[:8]} {
				f.File = fileStem(p.Name) + "-" + plainName(e.String()) + tag + fileEndings[s.Export.Format] + s.Packing
				was, ours := j.describe(f.File)
				if ours && was.Recipe == f.Recipe {
					f.Answer, f.Patience, f.SHA256, f.written = was.Answer, was.Patience, was.SHA256, true
				}
				if recipe := cmp.Or(taken[strings.ToLower(f.File)], was.Recipe); recipe == "" || recipe == f.Recipe {
					break
				}
			}
			if taken[strings.ToLower(f.File)] == "" { // Otherwise the same problem was given twice.
				taken[strings.ToLower(f.File)], formulas = f.Recipe, append(formulas, f)
			}
		}
	}
	return formulas, nil
}

var (
	fileEndings  = map[cnffile.Format]string{cnffile.DIMACS: ".cnf", cnffile.OPB: ".opb", cnffile.ICNF: ".icnf"}
	inputEndings = regexp.MustCompile(`(\.(param|txt|csv|fen|gz|xz|bz2))+( |$)`)
	awkward      = regexp.MustCompile(`[^\pL\pN+_-]+`)
)

// fileStem names a problem's formulas. It leaves out the problem's folder,
// whose name may give away the answer.
func fileStem(problem string) string {
	stem := plainName(inputEndings.ReplaceAllString(path.Base(filepath.ToSlash(problem)), "$3"))
	if stem == "" || '0' <= stem[0] && stem[0] <= '9' {
		return strings.TrimSuffix("queens-"+stem, "-")
	}
	return stem
}

// plainName makes text a short part of a file's name that needs no quotes in a shell.
func plainName(text string) string {
	return strings.Trim(fmt.Sprintf("%.60s", awkward.ReplaceAllString(text, "_")), "_+-")
}

// finish gives a formula its answer and its file, unless it has them.
func (s Set) finish(ctx context.Context, j *journal, f *formula) (err error) {
	if ctx.Err() != nil || f.written && (f.Answer != Unknown || f.Patience >= s.Timeout) {
		return ctx.Err()
	}
	f.Patience = s.Timeout
	if f.Answer, err = f.answer(); err != nil {
		return err
	}
	if f.written {
		return j.add(f.entry)
	}
	draft, path := filepath.Join(s.drafts(), f.File), filepath.Join(s.Dir, f.File)
	if err := files.WriteContext(ctx, draft, f.export.Write); err != nil {
		return err
	}
	if f.SHA256, err = files.Sum(draft); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil && f.CheckSum(path) != nil {
		return files.NotOurs(path)
	}
	if err := cmp.Or(ctx.Err(), j.add(f.entry)); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// manifestRows returns the rows of the formulas, after those of the earlier ones that are still there.
func manifestRows(j *journal, formulas []*formula) (rows []Row) {
	earlier := maps.Clone(j.earlier)
	for _, f := range formulas {
		delete(earlier, f.File)
	}
	for _, file := range slices.Sorted(maps.Keys(earlier)) {
		e, unchanged := j.describe(file)
		if !unchanged { // It keeps its row, so that its sum gives the change away.
			e = earlier[file][len(earlier[file])-1]
		}
		if _, err := os.Lstat(filepath.Join(j.dir, file)); err == nil {
			rows = append(rows, e.Row)
		}
	}
	for _, f := range formulas {
		rows = append(rows, f.Row)
	}
	return rows
}
