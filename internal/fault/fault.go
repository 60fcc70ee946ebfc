// Package fault puts the library's name in front of its errors.
package fault

// Prefix returns an error that wraps err and says where it comes from, or nil if err is nil.
func Prefix(err error) error {
	if err == nil {
		return nil
	}
	return &prefixed{err}
}

type prefixed struct{ err error }

func (p *prefixed) Error() string { return "nqueen: " + p.err.Error() }
func (p *prefixed) Unwrap() error { return p.err }
