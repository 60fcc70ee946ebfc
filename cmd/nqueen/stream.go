package main

import (
	"bufio"
	"io"
	"os"
	"sync"
	"time"
)

// A stream buffers output, but never for long, so that a slow search shows each
// result when it is found. If it is to a file, that is created by the first
// write, so that a command which fails first leaves an old file alone.
type stream struct {
	name string    // of the file, or ""
	w    io.Writer // if there is no file

	mu    sync.Mutex
	file  *os.File
	buf   *bufio.Writer
	timer *time.Timer // set while a flush is due
}

func (s *stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.buf == nil {
		if s.name != "" {
			f, err := os.Create(s.name)
			if err != nil {
				return 0, err
			}
			s.file, s.w = f, f
		}
		s.buf = bufio.NewWriterSize(s.w, 1<<16)
	}
	if s.timer == nil {
		s.timer = time.AfterFunc(50*time.Millisecond, func() { _ = s.flush() }) // buf keeps the error for the next call
	}
	return s.buf.Write(p)
}

func (s *stream) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	if s.buf == nil {
		return nil
	}
	return s.buf.Flush()
}

func (s *stream) Close() error {
	err := s.flush()
	if s.file != nil {
		if closeErr := s.file.Close(); err == nil {
			err = closeErr
		}
	}
	return err
}

// isTerminal reports whether w is a character device other than the null device.
func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}
