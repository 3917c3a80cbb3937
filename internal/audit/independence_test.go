package audit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayUse is all that the audit takes from the packages that can reach an encoder.
var mayUse = map[string][]string{
	"encode":   {"Layout", "NewLayout", "MappedLayout", "MaxSize", "Size"},
	"budget":   {"Memory", "DeclareBoard"},
	"cnffile":  {"File", "ReadSquares", "SquareLines", "ErrNoHeader"},
	"gini":     {"New"},
	"backends": nil,
	"engines":  nil,
}

// trespasses returns what a file uses and must not.
func trespasses(t *testing.T, name string) (uses []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	packages := make(map[string]string) // by their names in the file
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if packages[path.Base(imported)] = path.Base(imported); spec.Name != nil {
			packages[spec.Name.Name] = path.Base(imported)
		}
	}
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if id, ok := selector.X.(*ast.Ident); ok {
			if allowed, watched := mayUse[packages[id.Name]]; watched && !slices.Contains(allowed, selector.Sel.Name) {
				uses = append(uses, id.Name+"."+selector.Sel.Name)
			}
		}
	}
	return uses
}

// The audit judges our encoders, and a mistake that it shared with them would agree with itself.
func TestTheAuditCallsNoEncoder(t *testing.T) {
	for _, pattern := range []string{"*.go", "*/*.go", "../sat/enumerate/*.go", "../sat/*.go"} {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
		for _, name := range names {
			if uses := trespasses(t, name); uses != nil && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("%s uses %v", name, uses)
			}
		}
	}
	if uses := trespasses(t, "audit_test.go"); !slices.Contains(uses, "encode.Parse") {
		t.Errorf("the tests do call the encoders, but only %v were noticed", uses)
	}
}
