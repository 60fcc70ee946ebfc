package main

import (
	"bufio"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// A stream buffers output, but never for long, so that a slow search shows each
// result when it is found.
type stream struct {
	w io.Writer

	mu    sync.Mutex
	buf   *bufio.Writer // nil until the first write
	timer *time.Timer   // set while a flush is due
}

func (s *stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buffer().Write(p)
}

// WriteString saves copying a text, which may be huge.
func (s *stream) WriteString(text string) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buffer().WriteString(text)
}

// buffer returns the buffer, and sees that it will be flushed.
func (s *stream) buffer() *bufio.Writer {
	if s.buf == nil {
		s.buf = bufio.NewWriterSize(s.w, 1<<16)
	}
	if s.timer == nil {
		s.timer = time.AfterFunc(50*time.Millisecond, func() { _ = s.flush() }) // buf keeps the error for the next call
	}
	return s.buf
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

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
