// Asmgen writes the amd64 assembly of one engine, named by its argument:
//
//	go generate ./internal/...
//
// It is a module of its own so that importers of nqueen never depend on avo.
// What each function computes is defined by its twin in the engine's kernel.go.
package main

import (
	"log"
	"os"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	engines := map[string]func(){"engine": engine, "join": join, "colors": colors, "frontier": frontier}
	if len(os.Args) != 2 || engines[os.Args[1]] == nil {
		log.Fatal("usage: asmgen engine|join|colors|frontier")
	}
	ConstraintExpr("!purego")
	engines[os.Args[1]]()
	os.Args = []string{os.Args[0], "-out", "../" + os.Args[1] + "/kernel_amd64.s"}
	Generate()
}
