module github.com/go-nqueen/nqueen/internal/fontgen

go 1.26.0

require golang.org/x/image v0.49.0

require golang.org/x/text v0.45.0 // indirect
