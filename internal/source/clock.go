package source

import "time"

// Clocked is a Reader whose server has a clock of its own. The times in its objects are by that clock.
type Clocked interface {
	// Skew is how far the server's clock is ahead of this machine's. It is zero until the server has answered.
	Skew() time.Duration
}
