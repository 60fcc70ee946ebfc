//go:build !js

package main

import (
	"context"
	"os/signal"
	"syscall"
)

// untilHangUp returns a context that SIGHUP cancels, unless that is ignored, as it is under nohup.
func untilHangUp(ctx context.Context) context.Context {
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	return ctx
}
