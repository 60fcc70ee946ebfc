package picture

import "golang.org/x/sys/windows"

// takesEscapes reports whether a console has been set to obey escape codes.
func takesEscapes(fd uintptr) bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(fd), &mode) == nil && mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING != 0
}
