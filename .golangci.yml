version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint # to buffers that keep their error, or to standard error
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close # deferred only for files that are read
        - os.RemoveAll
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
  exclusions:
    rules:
      - linters: [revive] # avo is meant to be dot-imported
        text: dot-imports
        source: mmcloughlin/avo
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
