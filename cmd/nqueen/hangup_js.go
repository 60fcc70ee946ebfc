package main

import "context"

// untilHangUp returns ctx, since this platform has no SIGHUP.
func untilHangUp(ctx context.Context) context.Context { return ctx }
