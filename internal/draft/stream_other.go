//go:build !unix

package draft

import "os"

// openStream opens a device or a pipe for appending.
func openStream(name string) (*os.File, error) { return os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0) }
